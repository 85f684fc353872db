//! An audit in words and figures, as tables that the terminal, patch notes and the report all show.

use pitcrew_base::{markdown_escaped, millimetres};
use pitcrew_colliders::Role;

use super::floor::{FloorAudit, FloorContact};
use super::sweep::{Ratio, Sweep};
use super::{Audit, Errors, Findings};

/// The first row is the heading.
pub struct Table(pub Vec<Vec<String>>);

impl Table {
    /// As a percentage. There is none of nothing.
    pub fn change(before: f64, after: f64) -> Option<String> {
        (before > 0.0).then(|| format!("{:+.0}%", (100.0 * (after / before - 1.0)).round() + 0.0))
    }

    /// The same as [`Table::lines`], with names kept from becoming markup.
    pub fn markdown(&self) -> Vec<String> {
        Self(self.0.iter().map(|row| row.iter().map(|cell| markdown_escaped(cell)).collect()).collect())
            .lines()
    }

    /// Plain text, with the columns lined up.
    pub fn lines(&self) -> Vec<String> {
        let mut rows = self.0.clone();
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).fold(3, usize::max);
        let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
        rows.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
        let line = |row: &Vec<String>| {
            row.iter().zip(&widths).map(|(cell, &width)| format!("| {cell:width$} ")).collect::<String>()
                + "|"
        };
        rows.iter().map(line).collect()
    }
}

fn row<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(str::to_owned).to_vec()
}

fn length(metres: f64) -> String {
    format!("{} mm", millimetres(metres))
}

/// One line of the summary, for one set.
struct Figure {
    label: String,
    cad: String,
    hitboxes: String,
    /// What of that holds whatever the CAD. An error has nothing.
    own: Option<String>,
    /// What a change is reckoned from.
    value: f64,
}

impl Figure {
    fn of_ratio(label: String, ratio: Ratio, show: fn(f64) -> String) -> Self {
        let hitboxes = format!("{} ({:.0}%)", show(ratio.hitboxes), ratio.percent);
        Self { label, cad: show(ratio.cad), hitboxes, own: Some(show(ratio.hitboxes)), value: ratio.hitboxes }
    }

    fn of_sweep(name: &str, sweep: Sweep) -> [Self; 3] {
        [
            Self::of_ratio(format!("{name}: width"), sweep.width, length),
            Self::of_ratio(format!("{name}: reach"), sweep.reach, length),
            Self::of_ratio(format!("{name}: swept volume"), sweep.swept_volume, |volume| {
                format!("{:.1} cm³", volume * 1e6)
            }),
        ]
    }
}

impl Findings {
    pub fn distance(&self, metres: f64) -> String {
        if metres < self.resolution { format!("under {}", length(self.resolution)) } else { length(metres) }
    }

    /// Each error, with its part and its place.
    pub fn worst_places(&self) -> [String; 2] {
        let describe = |pick: fn(&Errors) -> (f64, Option<glam::DVec3>)| {
            let (distance, at) = pick(&self.errors);
            let Some(at) = at.filter(|_| distance >= self.resolution) else { return self.distance(distance) };
            let part = self.parts.iter().find(|part| pick(&part.errors).0 == distance);
            let part = part.map_or(String::new(), |part| format!(", on {}", part.id));
            format!("{} at ({}) mm{part}", length(distance), at.to_array().map(millimetres).join(", "))
        };
        [
            describe(|errors| (errors.excess, errors.excess_at))
                + &self.probe.map_or(String::new(), |probe| format!(", by a probe of {}", length(probe))),
            describe(|errors| (errors.miss, errors.miss_at)),
        ]
    }

    fn figures(&self) -> Vec<Figure> {
        let plain = |label: &str, hitboxes, value| Figure {
            label: label.to_owned(),
            cad: String::new(),
            hitboxes,
            own: None,
            value,
        };
        let mut figures = vec![
            Figure {
                own: Some(self.shapes.to_string()),
                ..plain("Shapes", self.shapes.to_string(), self.shapes as f64)
            },
            plain("Excess", self.distance(self.errors.excess), self.errors.excess),
            plain("Miss", self.distance(self.errors.miss), self.errors.miss),
        ];
        let sizes = ["Width", "Height", "Length"].into_iter().zip(self.size);
        figures.extend(sizes.map(|(label, ratio)| Figure::of_ratio(label.to_owned(), ratio, length)));
        for body in &self.bodies {
            match body.role {
                Role::Weapon => {
                    figures.extend(
                        body.shapes.into_iter().flat_map(|sweep| Figure::of_sweep(&body.name, sweep)),
                    );
                    let name = format!("{} at speed", body.name);
                    if let Some(bands) = body.bands {
                        figures.extend(Figure::of_sweep(&name, bands.sweep));
                        figures.extend([("excess", bands.excess), ("miss", bands.miss)].map(
                            |(kind, distance)| {
                                plain(&format!("{name}: {kind}"), self.distance(distance), distance)
                            },
                        ));
                    }
                }
                _ => figures
                    .extend(body.shapes.map(|sweep| {
                        Figure::of_ratio(format!("{}: radius", body.name), sweep.reach, length)
                    })),
            }
        }
        figures
    }
}

impl Audit {
    /// The headline figures. With an earlier set, each has its change.
    pub fn summary(&self) -> Table {
        let after = self.after.figures().into_iter();
        let Some(earlier) = &self.before else {
            let rows = after.map(|figure| vec![figure.label, figure.cad, figure.hitboxes]);
            return Table([row(["", "CAD", "Hitboxes"])].into_iter().chain(rows).collect());
        };
        let before = earlier.figures();
        let shown =
            |it: &Figure| if earlier.is_of_other_cad { it.own.clone() } else { Some(it.hitboxes.clone()) };
        let rows = after.map(|now| {
            let was = before.iter().find(|was| was.label == now.label);
            let changed = was.filter(|was| shown(was) != shown(&now));
            let change = changed.and_then(|was| Table::change(was.value, now.value)).unwrap_or_default();
            let was = was.map_or(Some("none".to_owned()), shown).unwrap_or_default();
            vec![now.label, now.cad, was, now.hitboxes, change]
        });
        Table([row(["", "CAD", "Before", "After", "Change"])].into_iter().chain(rows).collect())
    }

    /// What touches the floor in each pose.
    pub fn floors(&self) -> Table {
        const MOST_NAMES: usize = 6;
        let line = |pose: &str, of: &str, stand: &FloorContact| {
            let mut names = stand.touching[..stand.touching.len().min(MOST_NAMES)].join(", ");
            if stand.touching.len() > MOST_NAMES {
                names += &format!(" and {} more", stand.touching.len() - MOST_NAMES);
            }
            row([pose, of, &names, &stand.weapon_clearance.map(length).unwrap_or_default()])
        };
        let mut rows = vec![row(["Pose", "", "Touches first", "Weapon clearance"])];
        for (index, FloorAudit { cad, hitboxes, .. }) in self.after.floor.iter().enumerate() {
            rows.push(line(["Upright", "Upside down", "On the nose"][index], "CAD", cad));
            rows.extend(self.before.iter().map(|before| line("", "before", &before.floor[index].hitboxes)));
            rows.push(line("", if self.before.is_some() { "after" } else { "hitboxes" }, hitboxes));
        }
        Table(rows)
    }

    /// Each part's errors, the worst part first.
    pub fn parts(&self) -> Table {
        let mut order: Vec<usize> = (0..self.after.parts.len()).collect();
        let worst =
            |&part: &usize| self.after.parts[part].errors.excess.max(self.after.parts[part].errors.miss);
        order.sort_by(|a, b| worst(b).total_cmp(&worst(a)));
        let cells = |set: &Findings, part: usize| {
            let part = &set.parts[part];
            let distance =
                |metres: f64| if metres < set.resolution { "0".to_owned() } else { length(metres) };
            let percent = |pick: fn(Sweep) -> Ratio| {
                part.sweep.map_or(String::new(), |sweep| format!("{:.0}%", pick(sweep).percent))
            };
            [
                part.shapes.to_string(),
                distance(part.errors.excess),
                distance(part.errors.miss),
                percent(|sweep| sweep.width),
                percent(|sweep| sweep.reach),
                percent(|sweep| sweep.swept_volume),
            ]
        };
        let line = |part: usize| {
            let before =
                self.before.as_ref().filter(|it| !it.is_of_other_cad).map(|before| cells(before, part));
            let changed = |(column, now): (usize, String)| match &before {
                Some(before) if before[column] != now && !before[column].is_empty() => {
                    format!("{} → {now}", before[column])
                }
                _ => now,
            };
            let cells = cells(&self.after, part).into_iter().enumerate().map(changed);
            [self.after.parts[part].id.clone()].into_iter().chain(cells).collect()
        };
        let heading = row(["Part", "Shapes", "Excess", "Miss", "Width", "Reach", "Swept volume"]);
        Table([heading].into_iter().chain(order.into_iter().map(line)).collect())
    }
}
