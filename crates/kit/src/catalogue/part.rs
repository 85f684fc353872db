use pitcrew_base::{Colour, Invalid, checked, invalid, suggestion};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::placement::{Collider, Direction, Join, Point, Socket};
use crate::{Bite, Gun};

/// In a part's `fits`, the floor of the chassis.
pub const FLOOR: &str = "floor";

/// One kind of part. Its origin is the centre of its collider.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub id: String,
    pub name: String,
    /// In kilograms.
    #[serde(deserialize_with = "checked::positive")]
    pub mass: f64,
    /// Before the armour's `health` multiplies them.
    #[serde(deserialize_with = "checked::positive")]
    pub hit_points: f64,
    /// Of the model that is made for it, if it has no `model` of its own.
    #[serde(default = "grey")]
    pub colour: Colour,
    /// The name of a model in the project's `parts` folder.
    pub model: Option<String>,
    /// By default, it is fitted to the model.
    #[serde(default = "unfitted")]
    pub collider: Collider,
    pub kind: Kind,
    #[serde(default)]
    pub sockets: Vec<Socket>,
    /// Where it can go: `floor`, or types of socket. The default follows from its kind.
    fits: Option<Vec<String>>,
    /// The x and z, in its own frame, of the point that goes on the grid.
    #[serde(default, deserialize_with = "checked::list")]
    pub anchor: [f64; 2],
}

fn grey() -> Colour {
    Colour([150; 3])
}

/// No file can state it, since a size is above zero.
pub(super) fn unfitted() -> Collider {
    Collider::Box([0.0; 3])
}

/// What a part does.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Kind {
    /// The brain.
    Board {
        #[serde(deserialize_with = "checked::not_negative")]
        watts: f64,
    },
    Battery(Battery),
    /// It turns the wheels on its sockets.
    DriveMotor(Motor),
    /// It rolls about its own y.
    Wheel {
        /// The coefficient of friction.
        #[serde(deserialize_with = "checked::positive")]
        grip: f64,
    },
    /// It turns all that is on its socket.
    WeaponMotor(Motor),
    /// A shaft that carries a mount further out.
    Extender,
    /// A stand that raises a weapon motor.
    Bracket,
    /// A weapon that spins about its own y.
    Spinner(Spinner),
    /// A weapon that is welded on.
    Fixed {
        form: Form,
        bite: Bite,
    },
    /// A weapon that swings on a hinge when it is fired.
    Actuated(Actuator),
    /// A weapon that shoots, from a turret.
    Ranged(Gun),
    Ballast,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Battery {
    #[serde(deserialize_with = "checked::positive")]
    pub watt_hours: f64,
    #[serde(deserialize_with = "checked::positive")]
    pub volts: f64,
    #[serde(deserialize_with = "checked::positive")]
    pub peak_watts: f64,
}

/// Its figures are for its nominal voltage.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Motor {
    /// At a stall, in newton metres.
    #[serde(deserialize_with = "checked::positive")]
    pub torque: f64,
    /// With no load.
    #[serde(deserialize_with = "checked::positive")]
    pub rpm: f64,
    /// The most that it draws.
    #[serde(deserialize_with = "checked::positive")]
    pub watts: f64,
    /// Nominal.
    #[serde(deserialize_with = "checked::positive")]
    pub volts: f64,
    #[serde(deserialize_with = "checked::positive")]
    pub max_volts: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Spinner {
    pub form: Form,
    /// How many times it can strike in a turn.
    pub teeth: checked::Whole<1, 1000>,
    pub bite: Bite,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Actuator {
    pub form: Form,
    pub bite: Bite,
    pub hinge: Hinge,
    /// How far it swings from rest, in degrees, right-handed about the hinge.
    pub stroke: f64,
    /// In degrees a second.
    #[serde(deserialize_with = "checked::positive")]
    pub speed: f64,
    /// In newton metres.
    #[serde(deserialize_with = "checked::positive")]
    pub torque: f64,
    /// The most that it draws.
    #[serde(deserialize_with = "checked::not_negative")]
    pub watts: f64,
    /// How fast it throws a victim upward, in metres a second.
    #[serde(default, deserialize_with = "checked::not_negative")]
    pub launch_speed: f64,
}

/// In its part's own frame.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hinge {
    pub point: Point,
    pub direction: Direction,
}

/// What a weapon looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    Bar,
    Disc,
    Drum,
    Saw,
    Wedge,
    Spike,
    Cleaver,
    Flipper,
    Hammer,
    Axe,
}

impl Motor {
    /// The same motor on another voltage. Speed and torque rise with it, and so power with its square.
    pub fn at(self, volts: f64) -> Self {
        let (Self { torque, rpm, watts, .. }, ratio) = (self, volts / self.volts);
        Self { torque: torque * ratio, rpm: rpm * ratio, watts: watts * ratio * ratio, volts, ..self }
    }
}

impl Part {
    /// The figures that set it apart from others of its kind, in words.
    pub fn summary(&self) -> Option<String> {
        Some(match (&self.kind, self.motor()) {
            (Kind::Battery(pack), _) => {
                format!("{} V, {} Wh, {} W", pack.volts, pack.watt_hours, pack.peak_watts)
            }
            (Kind::Ranged(gun), _) => gun.summary(),
            (Kind::Wheel { grip }, _) => {
                format!("{:.0} mm across, grip {grip}", 2000.0 * self.collider.radius())
            }
            (_, Some(Motor { rpm, torque, volts, max_volts, .. })) => {
                format!("{rpm} rpm and {torque} N·m at {volts} V, {max_volts} V at most")
            }
            _ => format!("damage {:.0}", self.bite()?.potential()),
        })
    }

    /// [`FLOOR`], and the types of socket that take it.
    pub fn fits(&self) -> Vec<&str> {
        match (&self.fits, &self.kind) {
            (Some(stated), _) => stated.iter().map(String::as_str).collect(),
            (None, Kind::Wheel { .. }) => vec!["axle"],
            (None, Kind::Extender | Kind::Spinner(_)) => vec!["mount"],
            (None, Kind::WeaponMotor(_) | Kind::Ranged(_)) => vec![FLOOR, "deck"],
            (None, _) => vec![FLOOR],
        }
    }

    pub fn goes_on(&self, socket: &Socket) -> bool {
        socket.accepts(&self.id, &self.fits())
    }

    pub fn socket(&self, name: &str) -> Option<&Socket> {
        self.sockets.iter().find(|socket| socket.name == name)
    }

    pub fn motor(&self) -> Option<Motor> {
        match self.kind {
            Kind::DriveMotor(motor) | Kind::WeaponMotor(motor) => Some(motor),
            _ => None,
        }
    }

    /// Every weapon has one.
    pub fn bite(&self) -> Option<Bite> {
        match self.kind {
            Kind::Spinner(Spinner { bite, .. })
            | Kind::Fixed { bite, .. }
            | Kind::Ranged(Gun { bite, .. })
            | Kind::Actuated(Actuator { bite, .. }) => Some(bite),
            _ => None,
        }
    }

    /// Finds fields that disagree. `seats` are all that a part could fit.
    pub(super) fn check(&self, seats: &[&str]) -> Result<(), Invalid> {
        if let Some(seat) = self.fits().into_iter().find(|seat| !seats.contains(seat)) {
            let others = suggestion(seat, seats.iter().copied());
            return Err(invalid!("fits" => "no part has a socket of type `{seat}`; {others}"));
        }
        let is_repeat =
            |socket: &&Socket| self.sockets.iter().filter(|other| other.name == socket.name).count() > 1;
        if let Some(socket) = self.sockets.iter().find(is_repeat) {
            return Err(invalid!("sockets" => "two sockets are called `{}`", socket.name));
        }
        let (key, cause) = match self.kind {
            _ if self.collider == unfitted() => ("id", "it needs a `collider`, or a `model` to fit one to"),
            _ if !(0.0..=5.0).contains(&self.collider.half_extents().max_element()) => {
                ("model", "it is over 10 m long; give its `units` in its robot file")
            }
            _ if self.sockets.iter().any(|socket| socket.up.is_some() || socket.join == Join::Flush) => {
                ("sockets", "a part sits on the middle of its socket, so that takes no `up` or `join`")
            }
            _ if self.fits().is_empty() => ("fits", "it fits nothing, so it could never be placed"),
            Kind::DriveMotor(motor) | Kind::WeaponMotor(motor) if motor.max_volts < motor.volts => {
                ("kind", "`max_volts` is under `volts`")
            }
            Kind::DriveMotor(_) | Kind::WeaponMotor(_) | Kind::Extender | Kind::Bracket
                if self.sockets.is_empty() =>
            {
                ("kind", "this kind of part needs `sockets`, or it could carry nothing")
            }
            Kind::Wheel { .. } if !matches!(self.collider, Collider::Cylinder { .. }) => {
                ("collider", "a wheel's collider is a cylinder")
            }
            Kind::Spinner(spinner) if spinner.bite.face.is_some() => {
                ("kind", "a spinner bites all round, so it has no `face`")
            }
            Kind::Actuated(actuator) if !(1.0..=360.0).contains(&actuator.stroke.abs()) => {
                ("kind", "`stroke` must be from 1 to 360 degrees, either way")
            }
            Kind::Ranged(_) if !matches!(self.collider, Collider::Cylinder { .. }) => {
                ("collider", "a turret's collider is a cylinder")
            }
            Kind::Ranged(gun) if let Some(flaw) = gun.flaw() => ("kind", flaw),
            _ => return Ok(()),
        };
        Err(invalid!(key => "{cause}"))
    }
}
