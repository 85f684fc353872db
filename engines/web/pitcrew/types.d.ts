// What a robot's file holds, as far as this module reads it. Lengths are metres, with +Y up and +Z forward.

export type Vec = [number, number, number];
/** x, y, z, w. */
export type Quat = [number, number, number, number];
export type Pose = { position: Vec; rotation: Quat };
export type Axis = { point: Vec; direction: Vec };
export type Cylinder = { axis: Axis; radius: number; half_height: number };
export type Convex =
  | { kind: "hull"; positions: Vec[] }
  | { kind: "box"; centre: Vec; rotation: Quat; half_extents: Vec }
  | ({ kind: "cylinder" } & Cylinder);

/** In newton metres, and radians a second. */
export type Motor = { torque: number; speed: number };
export type Wheel = { kind: "wheel"; axis: Axis; radius: number; grip: number; motor: Motor | null; tread: Cylinder };
export type Spinner = { kind: "spinner"; axis: Axis; radius: number; bands: Cylinder[]; motor: Motor | null; moment: number };
export type Arm = {
  kind: "arm";
  axis: Axis;
  range: [number, number];
  stroke: number;
  tip: Vec;
  motor: Motor;
  action: { kind: "flipper"; launch_speed: number } | { kind: "lifter" | "hammer" };
};
export type Mount =
  | { kind: "frame" | "weld" | "turret" }
  | { kind: "free_hinge"; axis: Axis; range: [number, number] }
  | Wheel
  | Spinner
  | Arm;

/** Principal moments, about the axes that `axes` rotates to. */
export type Inertia = { mass: number; centre: Vec; moments: Vec; axes: Quat };
export type Bite = { piercing: number; concussion: number; face: { direction: Vec; cone: number; floor: number } | null };

export type Link = {
  name: string;
  parent: number;
  mount: Mount;
  solids: { convex: Convex }[];
  bite: Bite | null;
  /** Of the link and all that is fixed to it. One that has none is on its parent's body. */
  inertia: Inertia | null;
  sounds: string[];
};

export type Design = {
  title: string;
  /** How long its class's robots are beside a lightweight, and what else is usual in that class. */
  usual: { scale: number; limit: number; top_speed: number; tip_speed: number; arena: number };
  tuning: {
    damage: number;
    bite_cost: number;
    bumper_cost: number;
    bumper_throw: number;
    flipper_launch: number;
    gyroscopic: number;
    self_righting: boolean;
  };
  heft: number;
  hit_points: number;
  hardness: number;
  top_speed: number;
  handling: { straight: number; turn: number; steering: number };
  up: Vec;
  /** Its width or its length, whichever is more. */
  size: number;
  /** It stands the robot on a floor at the origin. */
  stance: Pose;
  /** Of the whole robot, as it is drawn. */
  inertia: Inertia;
  /** Amid its driven wheels, and half the distance between left and right. */
  middle: Vec;
  half_track: number;
  /** It has wheels to land on, and a weapon with power. */
  can_self_right: boolean;
  links: Link[];
  sounds: { drive: string[]; light: string[]; heavy: string[] };
};

export type Site = { blocks: Convex[]; offset: Vec; half_width: number; resizes: boolean };

export type Controls = {
  /** From -1 for full reverse to 1. At zero the wheels are braked. */
  throttle: number;
  /** From -1 for full left to 1. */
  steer: number;
  /** The share of their top speed to run the spinners at. */
  spin: number;
  fire: boolean;
  selfRight: boolean;
};

/** An impulse through the centre of mass, and an angular one. */
export type Impulse = { linear: Vec; angular: Vec };

type Robot = import("./robot.js").Robot;

/** The normal is from the link into the other. */
export type Contact = { link: number; point: Vec; normal: Vec; impulse: number; foe: Robot | undefined };

/** A hit's `robot` is its victim. Strengths are from 0 to 1. */
export type CombatEvent =
  | { kind: "hit"; robot: Robot; attacker: Robot; at: Vec; strength: number; damage: number }
  | { kind: "bite"; robot: Robot; at: Vec; strength: number }
  | { kind: "fired"; robot: Robot; link: number }
  | { kind: "self_righted" | "knocked_out"; robot: Robot };
