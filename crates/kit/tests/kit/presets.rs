use std::collections::BTreeSet;

use pitcrew_base::TomlFile;
use pitcrew_kit::{Assembler, Catalogue, Form, Kind, Layout};

fn shipped() -> Vec<Layout> {
    let paths = std::fs::read_dir("../../assets/bots").unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| Layout::load(&TomlFile::read(&path).unwrap(), Catalogue::built_in()).unwrap()).collect()
}

#[test]
fn the_built_in_catalogue_passes_a_projects_checks() {
    let file = TomlFile::read("../../assets/catalogue.toml".as_ref()).unwrap();
    assert!(Catalogue::built_in().with(&file).unwrap().parts.len() >= 25);
}

#[test]
fn every_preset_and_opponent_is_legal_with_no_warning_and_has_a_wide_stance() {
    for layout in shipped() {
        assert_eq!(layout.check(), Default::default(), "{}", layout.bot.name);
        let wheels = layout.parts.iter().filter(|placed| matches!(placed.part.kind, Kind::Wheel { .. }));
        let is_proud = |placed: &pitcrew_kit::PlacedPart| {
            let centre = placed.pose.unwrap().position;
            !layout.bot.chassis.footprint.contains([centre.x, centre.z].into())
        };
        assert!(wheels.clone().all(is_proud), "{}", layout.bot.name);
    }
}

#[test]
fn every_preset_and_opponent_can_be_built_by_hand() {
    for Layout { bot, .. } in shipped() {
        let mut bare = bot.clone();
        let parts = std::mem::take(&mut bare.parts);
        let mut assembler = Assembler::new(bare, Catalogue::built_in()).unwrap();
        parts.into_iter().for_each(|part| assembler.add(part).unwrap());
        assert_eq!(assembler.finish(), bot);
    }
}

#[test]
fn the_twelve_presets_differ_in_paint_and_outline_and_cover_every_kind_of_weapon() {
    let (opponents, presets): (Vec<Layout>, Vec<Layout>) =
        shipped().into_iter().partition(|layout| layout.bot.sparring);
    assert!(presets.len() == 12 && opponents.len() >= 3);
    assert_eq!(presets.iter().map(|layout| &layout.bot.paint).collect::<BTreeSet<_>>().len(), 12);
    assert_eq!(
        presets
            .iter()
            .map(|layout| format!("{:?}", layout.bot.chassis.footprint))
            .collect::<BTreeSet<_>>()
            .len(),
        12
    );

    let forms: Vec<Form> = (presets.iter().flat_map(|layout| &layout.parts))
        .filter_map(|placed| match placed.part.kind {
            Kind::Spinner(spinner) => Some(spinner.form),
            Kind::Actuated(actuator) => Some(actuator.form),
            Kind::Fixed { form, .. } => Some(form),
            _ => None,
        })
        .collect();
    for form in
        [Form::Bar, Form::Disc, Form::Drum, Form::Axe, Form::Hammer, Form::Flipper, Form::Wedge, Form::Spike]
    {
        assert!(forms.contains(&form), "{form:?}");
    }
}
