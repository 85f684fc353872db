//! Fits `src/weights.txt` to robots whose truth is known, and prints it. It also scores each robot of the first folder
//! with that robot left out of the fit.
//!
//!     cargo run --release -p pitcrew_rig --example weights -- FOLDER...
//!
//! Each folder has models, and a `truth.json` with an entry for each. The fit starts from `examples/prior.txt`, and is held near it.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;

use glam::DVec3;
use pitcrew_cad::{Model, ReadOptions, SignedAxis};
use pitcrew_rig::{ContactGraph, Evidence, Given, Kind, Machine, Survey, Weights};
use rayon::prelude::*;
use serde::Deserialize;

/// The variance of a weight about its prior.
const VARIANCE: f64 = 0.5;
/// A robot of any folder but the first counts for this much. Those are made up, and many are alike.
const MADE_UP: f64 = 0.25;
const STEPS: usize = 1500;
const STEP: f64 = 0.03;

/// In metres, and the file's own axes.
#[derive(Deserialize)]
struct Truth {
    up: String,
    forward: Option<String>,
    wheel_radii: Vec<f64>,
    spinners: Vec<Spinner>,
    #[serde(default)]
    casters: usize,
    #[serde(default)]
    hinges: usize,
    #[serde(default)]
    optional_hinges: usize,
}

#[derive(Deserialize)]
struct Spinner {
    radius: f64,
}

struct Case<'a> {
    name: &'a str,
    model: &'a Model,
    truth: &'a Truth,
    survey: Survey<'a>,
    weight: f64,
}

/// Answers that compete, each with whether it is right.
type Contest = Vec<(Evidence, bool)>;

impl Case<'_> {
    /// Whether it is right in how it stands, in which way it faces, and in its weapons and hinges.
    fn verdict(&self, machine: &Machine) -> [bool; 3] {
        let (truth, found) = (self.truth, self.survey.bodies_of(machine));
        let is_along = |found: DVec3, axis: &str| {
            let axis =
                axis.trim_start_matches('+').parse::<SignedAxis>().map_or(DVec3::ZERO, SignedAxis::direction);
            (self.model.output_from_file() * axis).angle_between(found) < 5_f64.to_radians()
        };
        let begin_alike = |mut found: Vec<f64>, mut known: Vec<f64>, spare: usize| {
            [&mut found, &mut known].into_iter().for_each(|radii| radii.sort_by(|a, b| b.total_cmp(a)));
            (known.len()..=known.len() + spare).contains(&found.len())
                && found.iter().zip(known).all(|(a, b)| (a / b - 1.0).abs() < 0.03)
        };
        let mut weapons = Vec::from_iter(machine.of_kind(Kind::Weapon).map(|weapon| weapon.radius));
        weapons.truncate(found.weapons.len());
        let wheels = machine.of_kind(Kind::Wheel).map(|wheel| wheel.radius).collect();
        [
            is_along(machine.up, &truth.up) && begin_alike(wheels, truth.wheel_radii.clone(), truth.casters),
            truth.forward.as_ref().is_none_or(|forward| is_along(machine.forward, forward)),
            begin_alike(weapons, truth.spinners.iter().map(|it| it.radius).collect(), 0)
                && (truth.hinges..=truth.hinges + truth.optional_hinges).contains(&found.hinges.len()),
        ]
    }

    fn is_right(&self, weights: &Weights) -> bool {
        self.verdict(&self.survey.machines(weights)[0]) == [true; 3]
    }

    /// Whole machines compete, and so do the weapons and hinges of those that stand right.
    fn contests(&self, weights: &Weights) -> [Contest; 2] {
        let machines =
            Vec::from_iter(self.survey.machines(weights).into_iter().map(|it| (self.verdict(&it), it)));
        let whole = machines
            .iter()
            .map(|([stands, faces, _], machine)| (machine.evidence.clone(), *stands && *faces));
        let arms = machines.iter().filter(|([stands, faces, _], _)| *stands && *faces).map(
            |([.., is_armed], machine)| {
                let arms = machine.bodies.iter().filter(|body| body.kind != Kind::Wheel);
                (Evidence(arms.flat_map(|body| body.evidence.0.clone()).collect()), *is_armed)
            },
        );
        [whole.collect(), arms.collect()]
    }
}

/// Makes the right answers likely, by gradient ascent on a softmax with a Gaussian prior.
fn fit(prior: &Weights, contests: &[(&Contest, f64)]) -> Weights {
    let mut weights = prior.clone();
    for _ in 0..STEPS {
        let mut slope =
            Vec::from_iter(prior.0.iter().zip(&weights.0).map(|(prior, weight)| (prior - weight) / VARIANCE));
        for (contest, share) in
            contests.iter().filter(|(contest, _)| contest.iter().any(|(_, is_right)| *is_right))
        {
            let odds = Vec::from_iter(
                contest.iter().map(|(evidence, is_right)| (evidence.score(&weights).exp(), *is_right)),
            );
            let (all, right) = (
                odds.iter().map(|it| it.0).sum::<f64>(),
                odds.iter().filter(|it| it.1).map(|it| it.0).sum::<f64>(),
            );
            for ((evidence, _), (odds, is_right)) in contest.iter().zip(odds) {
                let pull = share * (f64::from(is_right) * odds / right - odds / all);
                evidence.0.iter().for_each(|&(index, value)| slope[index] += pull * value);
            }
        }
        // A weight that the prior has as zero is of a feature that cannot bear on that kind of choice.
        let open = weights.0.iter_mut().zip(slope).zip(&prior.0).filter(|(_, prior)| **prior != 0.0);
        open.for_each(|((weight, slope), _)| *weight += STEP * slope);
    }
    weights
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut robots = Vec::new();
    for (index, folder) in std::env::args().skip(1).enumerate() {
        let truths: BTreeMap<String, Truth> =
            serde_json::from_slice(&std::fs::read(Path::new(&folder).join("truth.json"))?)?;
        for (name, truth) in truths {
            let mut options = ReadOptions::default();
            (options.unit, options.up) = (Some(pitcrew_base::Unit::Metre), Some(SignedAxis::Y));
            let model = pitcrew_cad::read_model(
                Path::new(&folder).join(&name),
                &options,
                &Default::default(),
                &Default::default(),
            )?;
            robots.push((
                name,
                ContactGraph::of(&model),
                model,
                truth,
                if index == 0 { 1.0 } else { MADE_UP },
            ));
        }
    }
    let (given, prior) = (Given::default(), Weights::parse(include_str!("prior.txt")));
    let cases = Vec::from_par_iter(robots.par_iter().map(|(name, graph, model, truth, weight)| Case {
        name,
        model,
        truth,
        survey: Survey::of(model, graph, &given),
        weight: *weight,
    }));
    let contests = Vec::from_par_iter(cases.par_iter().map(|case| case.contests(&prior)));
    let without = |left_out: Option<usize>| {
        let kept = cases.iter().zip(&contests).enumerate().filter(|(index, _)| Some(*index) != left_out);
        fit(
            &prior,
            &Vec::from_iter(
                kept.flat_map(|(_, (case, contests))| contests.iter().map(|it| (it, case.weight))),
            ),
        )
    };

    let fitted = without(None);
    print!("{fitted}");
    let wrong = |is_right: &(dyn Fn(usize) -> bool + Sync), is_first: bool| {
        let own = Vec::from_iter((0..cases.len()).filter(|&index| (cases[index].weight == 1.0) == is_first));
        let wrong = Vec::from_par_iter(
            own.par_iter().filter(|&&index| !is_right(index)).map(|&index| cases[index].name),
        );
        format!("{} of {}; wrong: {wrong:?}", own.len() - wrong.len(), own.len())
    };
    eprintln!("with the prior: {}", wrong(&|index| cases[index].is_right(&prior), true));
    eprintln!("fitted: {}", wrong(&|index| cases[index].is_right(&fitted), true));
    eprintln!("each left out: {}", wrong(&|index| cases[index].is_right(&without(Some(index))), true));
    eprintln!("the other folders: {}", wrong(&|index| cases[index].is_right(&fitted), false));
    Ok(())
}
