//! glTF with rigid bodies and colliders, in the two families of extensions that engines read.

use glam::{DMat3, DQuat, DVec3};
use pitcrew_geometry::{Axis, Mesh};
use serde_json::{Value, json};

use super::write::Contents;
use crate::Colour;

/// Which extensions to write. A file with both could give an engine every collider twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Physics {
    /// `OMI_physics_body` and `OMI_physics_shape`, which Godot reads.
    Omi,
    /// `KHR_physics_rigid_bodies` and `KHR_implicit_shapes`, as drafted in January 2026.
    Khr,
}

/// Everything is in the file's own frame.
#[derive(Debug)]
pub struct RigidBody {
    pub name: String,
    pub mass: f64,
    pub centre: DVec3,
    /// The principal moments of inertia, and the turn to their axes.
    pub inertia: (DVec3, DQuat),
    pub hinge: Option<Hinge>,
    pub visuals: Vec<(String, Mesh, Colour)>,
    pub colliders: Vec<(String, Collider)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Hinge {
    /// The index of the body that it is on.
    pub parent: usize,
    pub axis: Axis,
    /// How far it may turn each way.
    pub range: Option<[f64; 2]>,
}

#[derive(Debug)]
pub enum Collider {
    Hull(Mesh),
    Box {
        centre: DVec3,
        rotation: DQuat,
        size: DVec3,
    },
    /// Along its own Y.
    Cylinder {
        centre: DVec3,
        rotation: DQuat,
        radius: f64,
        height: f64,
    },
}

/// Each body is a root node, and its colliders are its direct children, which is where Godot looks.
pub fn write_physics_glb(bodies: &[RigidBody], physics: Physics) -> Vec<u8> {
    let mut writer = Writer { file: Contents::default(), shapes: Vec::new(), joints: Vec::new(), physics };
    let mut anchors = Vec::new();
    let mut children: Vec<Vec<usize>> =
        bodies.iter().map(|body| writer.children(body, &mut anchors)).collect();
    anchors.into_iter().for_each(|(parent, anchor)| children[parent].push(anchor));
    let roots: Vec<usize> =
        bodies.iter().zip(children).map(|(body, children)| writer.body(body, bodies, &children)).collect();

    let Writer { file, shapes, joints, .. } = writer;
    let mut extensions = json!({});
    match physics {
        Physics::Omi => extensions["OMI_physics_shape"] = json!({"shapes": shapes}),
        Physics::Khr if !shapes.is_empty() => extensions["KHR_implicit_shapes"] = json!({"shapes": shapes}),
        Physics::Khr => {}
    }
    if !joints.is_empty() {
        extensions[physics.body_extension()] = json!({"physicsJoints": joints});
    }
    let shape_extension = if physics == Physics::Omi { "OMI_physics_shape" } else { "KHR_implicit_shapes" };
    file.into_glb(
        &roots,
        [("extensionsUsed", json!([physics.body_extension(), shape_extension])), ("extensions", extensions)],
    )
}

impl Physics {
    fn body_extension(self) -> &'static str {
        match self {
            Self::Omi => "OMI_physics_body",
            Self::Khr => "KHR_physics_rigid_bodies",
        }
    }
}

/// Godot reads `radius`, and the specifications have the other two.
pub(super) fn cylinder(radius: f64, height: f64) -> Value {
    json!({"type": "cylinder", "cylinder": {"height": height, "radius": radius, "radiusTop": radius, "radiusBottom": radius}})
}

struct Writer {
    file: Contents,
    shapes: Vec<Value>,
    joints: Vec<Value>,
    physics: Physics,
}

impl Writer {
    fn extended(&mut self, mut node: Value, extension: Value) -> usize {
        node["extensions"] = json!({self.physics.body_extension(): extension});
        self.file.push_node(node)
    }

    fn body(&mut self, body: &RigidBody, all: &[RigidBody], children: &[usize]) -> usize {
        let (moments, turn) = body.inertia;
        let mut motion = json!({"mass": body.mass, "centerOfMass": body.centre});
        match self.physics {
            // Godot ignores `inertiaOrientation`, so it gets the moments about the body's own axes.
            Physics::Omi => {
                let axes = DMat3::from_quat(turn.normalize());
                motion["inertiaDiagonal"] =
                    json!((axes * DMat3::from_diagonal(moments) * axes.transpose()).diagonal());
                motion["type"] = "dynamic".into();
            }
            Physics::Khr => {
                (motion["inertiaDiagonal"], motion["inertiaOrientation"]) = (json!(moments), json!(turn))
            }
        }
        let mut node = json!({"name": body.name, "children": children});
        if let Some(Hinge { parent, axis, range }) = body.hinge {
            let mut hinge = json!({"parent": all[parent].name, "point": axis.point, "direction": axis.direction, "range": range});
            if self.physics == Physics::Omi {
                // A `HingeJoint3D` counts its angle the other way.
                hinge["angular_limit"] = json!(range.map(|[low, high]| [0.0 - high, 0.0 - low]));
            }
            node["extras"] = json!({"hinge": hinge});
        }
        self.extended(node, json!({"motion": motion}))
    }

    /// A joint also needs a node on its parent, which is added to `anchors`.
    fn children(&mut self, body: &RigidBody, anchors: &mut Vec<(usize, usize)>) -> Vec<usize> {
        let mut children: Vec<usize> =
            body.colliders.iter().map(|(name, collider)| self.collider(name, collider)).collect();
        for (name, mesh, colour) in &body.visuals {
            let mesh = self.file.add_mesh(name, mesh, *colour);
            children.push(self.file.push_node(json!({"name": name, "mesh": mesh})));
        }
        if let Some(Hinge { parent, axis, range }) = body.hinge.filter(|_| self.physics == Physics::Khr) {
            let place = |name: &str| json!({"name": format!("{} {name}", body.name), "translation": axis.point, "rotation": DQuat::from_rotation_arc(DVec3::X, axis.direction)});
            let mut limits = vec![
                json!({"linearAxes": [0, 1, 2], "min": 0, "max": 0}),
                json!({"angularAxes": [1, 2], "min": 0, "max": 0}),
            ];
            limits.extend(range.map(|[min, max]| json!({"angularAxes": [0], "min": min, "max": max})));
            self.joints.push(json!({"limits": limits}));
            let pivot = self.file.push_node(place("pivot"));
            children.push(pivot);
            let joint = json!({"joint": {"connectedNode": pivot, "joint": self.joints.len() - 1}});
            anchors.push((parent, self.extended(place("anchor"), joint)));
        }
        children
    }

    fn collider(&mut self, name: &str, collider: &Collider) -> usize {
        const GREY: Colour = Colour([160; 3]);
        let placed = |centre: &DVec3, rotation: &DQuat| json!({"name": name, "translation": centre, "rotation": rotation});
        let (node, shape) = match collider {
            Collider::Box { centre, rotation, size } => {
                (placed(centre, rotation), json!({"type": "box", "box": {"size": size}}))
            }
            Collider::Cylinder { centre, rotation, radius, height } => {
                (placed(centre, rotation), cylinder(*radius, *height))
            }
            Collider::Hull(hull) => {
                let mesh = self.file.add_mesh(name, hull, GREY);
                if self.physics == Physics::Khr {
                    return self.extended(
                        json!({"name": name}),
                        json!({"collider": {"geometry": {"mesh": mesh, "convexHull": true}}}),
                    );
                }
                (json!({"name": name}), json!({"type": "convex", "convex": {"mesh": mesh}}))
            }
        };
        self.shapes.push(shape);
        let shape = json!({"shape": self.shapes.len() - 1});
        self.extended(node, json!({"collider": if self.physics == Physics::Omi { shape } else { json!({"geometry": shape}) }}))
    }
}
