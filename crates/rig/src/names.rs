//! What parts and sub-assemblies are called, in the common languages.

use pitcrew_cad::Model;

use crate::evidence::Feature;

/// A word counts if it ends with one of these, or is its plural, so that compounds do. One under four letters must be the whole word.
const WORDS: [(Feature, &str); 4] = [
    (
        Feature::NamedFixed,
        "chassis frame armour armor guard mount upright bracket support holder cover lid deck bumper wall rail bulkhead \
         baseplate motor gearbox gear pulley sprocket belt bearing bolt screw nut washer spacer standoff battery lidar \
         rahmen deckel halter halterung zahnrad chasis chassi soporte suporte tapa tampa polea polia engrenagem engranaje \
         moteur poulie engrenage telaio motore корпус рама мотор шкив フレーム モーター 底盘 电机 支架",
    ),
    (
        Feature::NamedWheel,
        "wheel tyre tire rad räder antriebsrad vorderrad hinterrad reifen roue pneu rueda llanta roda ruota ruote wiel koło \
         колесо колеса шина 車輪 タイヤ ホイール 车轮 轮子 轮胎 바퀴",
    ),
    (
        Feature::NamedWeapon,
        "weapon spinner blade drum beater disc disk bar saw shell undercutter tooth teeth waffe trommel klinge arme lame \
         tambour arma tambor disco lâmina lamina cuchilla barra tamburo wapen broń оружие барабан диск ротор 武器 ドラム 刀",
    ),
    (
        Feature::NamedHinge,
        "flipper lifter hammer axe arm flap fork wedgelet srimech righter scoop klappe marteau martillo martelo braço brazo bras \
         флиппер молот アーム 翻板",
    ),
];
/// A sub-assembly's name counts for this much of a part's own.
const INHERITED: f64 = 0.6;

/// For each part, what it is named as, and how surely. An assembly that holds most of the robot is only its name.
pub(crate) fn of_parts(model: &Model) -> Vec<Option<(Feature, f64)>> {
    let tree = model.assemblies();
    let above =
        |part: usize| std::iter::successors(model.parts()[part].assembly, |&group| tree[group].parent);
    let mut counts = vec![0; tree.len()];
    (0..model.parts().len()).flat_map(above).for_each(|group| counts[group] += 1);
    let of_groups = Vec::from_iter(tree.iter().map(|group| meaning(&group.name)));
    let of_part = |(part, id): (usize, &str)| {
        let mut groups = above(part).filter(|&group| 3 * counts[group] < 2 * model.parts().len());
        meaning(id)
            .map(|named| (named, 1.0))
            .or_else(|| Some((groups.find_map(|group| of_groups[group])?, INHERITED)))
    };
    model.part_ids().enumerate().map(of_part).collect()
}

/// "Weapon motor" and "motor da arma" are both motors, so what is fixed comes first.
fn meaning(name: &str) -> Option<Feature> {
    let mut spaced = String::new();
    for (before, letter) in [' '].into_iter().chain(name.chars()).zip(name.chars()) {
        spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.extend(letter.to_lowercase());
    }
    let words = || spaced.split(|letter: char| !letter.is_alphabetic());
    let is_said = |known: &str| {
        let is_it = |word: &str| if known.len() < 4 { word == known } else { word.ends_with(known) };
        words().any(|word| is_it(word) || word.strip_suffix('s').is_some_and(is_it))
    };
    WORDS.into_iter().find(|(_, known)| known.split_whitespace().any(is_said)).map(|(feature, _)| feature)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_read_in_any_case_and_word_order_and_not_from_inside_another_word() {
        let names = [
            "LeftWheels_v2",
            "Weapon motor",
            "motor da arma",
            "Waffentrommel",
            "前タイヤ",
            "radiator",
            "crowbar",
        ];
        let [wheel, fixed, weapon] =
            [Feature::NamedWheel, Feature::NamedFixed, Feature::NamedWeapon].map(Some);
        assert_eq!(names.map(meaning), [wheel, fixed, fixed, weapon, wheel, None, None]);
    }
}
