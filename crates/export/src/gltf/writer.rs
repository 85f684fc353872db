use pitcrew_base::Colour;
use pitcrew_cad::display::{Attachment, GltfScene, Material, Node, Primitive};
use pitcrew_geometry::{Convex, Cylinder, Isometry};
use serde_json::{Map, Value, json};

use super::buffer::{Buffer, Packing, push};
use super::shading::shaded;

/// Which extensions colliders are written for. A file with both could give an engine every collider twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Physics {
    /// Those that Godot reads.
    #[default]
    Omi,
    /// As drafted in January 2026.
    Khr,
}

impl Physics {
    /// The extension for bodies, and the one for shapes.
    fn extensions(self) -> [&'static str; 2] {
        match self {
            Self::Omi => ["OMI_physics_body", "OMI_physics_shape"],
            Self::Khr => ["KHR_physics_rigid_bodies", "KHR_implicit_shapes"],
        }
    }
}

/// There must be at least one mesh.
pub fn write_glb(scene: &GltfScene, packing: Packing) -> Vec<u8> {
    Writer::new(scene, packing, Physics::Omi).into_glb()
}

#[derive(Default)]
pub(crate) struct Writer {
    /// The index of each of the scene's roots.
    pub roots: Vec<usize>,
    physics: Physics,
    buffer: Buffer,
    nodes: Vec<Value>,
    meshes: Vec<Value>,
    /// For each of the scene's meshes that has been written, its index and any scale.
    written: Vec<Option<(usize, Option<f64>)>>,
    materials: Vec<Value>,
    images: Vec<Value>,
    /// One for each image.
    files: Vec<Vec<u8>>,
    cameras: Vec<Value>,
    extensions: Map<String, Value>,
    used: Vec<&'static str>,
}

impl Writer {
    pub fn new(scene: &GltfScene, packing: Packing, physics: Physics) -> Self {
        let mut writer = Self { physics, written: vec![None; scene.meshes.len()], ..Self::default() };
        writer.buffer.packing = packing;
        writer.used.extend(packing.required_extensions());
        for material in &scene.materials {
            writer.material(material);
        }
        writer.roots = scene.roots.iter().map(|root| writer.node(scene, root)).collect();
        writer
    }

    /// Adds a node that has no mesh.
    pub fn add_child(&mut self, parent: usize, node: &Node) -> usize {
        let child = self.node(&GltfScene::default(), node);
        append(&mut self.nodes[parent]["children"], child.into());
        child
    }

    /// Sets a node's `motion`, `collider` or `joint`.
    pub fn set_physics(&mut self, node: usize, key: &str, value: Value) {
        let [bodies, _] = self.physics.extensions();
        self.nodes[node]["extensions"][bodies][key] = value;
        self.used.push(bodies);
    }

    /// Adds to one of an extension's lists, and returns the index there.
    pub fn declare(&mut self, extension: &'static str, list: &str, item: Value) -> usize {
        self.used.push(extension);
        append(&mut self.extensions.entry(extension).or_insert(Value::Null)[list], item)
    }

    pub fn into_glb(mut self) -> Vec<u8> {
        let mut document = json!({"asset": {"version": "2.0", "generator": "Pitcrew"}, "scene": 0, "scenes": [{"nodes": self.roots}]});
        self.used.sort_unstable();
        self.used.dedup();
        let (buffers, textures) = (self.buffer.declared(), 0..self.images.len());
        let names = |names: &[&str]| names.iter().map(|&name| name.into()).collect();
        let lists = [
            ("nodes", self.nodes),
            ("meshes", self.meshes),
            ("materials", self.materials),
            ("textures", textures.map(|image| json!({"source": image})).collect()),
            ("images", self.images),
            ("cameras", self.cameras),
            ("accessors", self.buffer.accessors),
            ("bufferViews", self.buffer.views),
            ("buffers", buffers),
            ("extensionsUsed", names(&self.used)),
            ("extensionsRequired", names(self.buffer.packing.required_extensions())),
        ];
        for (key, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
            document[key] = list.into();
        }
        if !self.extensions.is_empty() {
            document["extensions"] = self.extensions.into();
        }
        let (mut json, binary) = (document.to_string().into_bytes(), &self.buffer.binary);
        json.resize(json.len().next_multiple_of(4), b' ');
        let length = |bytes: usize| (bytes as u32).to_le_bytes();
        let header = [*b"glTF", 2_u32.to_le_bytes(), length(28 + json.len() + binary.len())];
        [header.as_flattened(), &length(json.len()), b"JSON", &json, &length(binary.len()), b"BIN\0", binary]
            .concat()
    }

    fn material(&mut self, material: &Material) -> usize {
        let [red, green, blue] = material.colour.to_linear();
        let factor = [red, green, blue, material.opacity.unwrap_or(1.0)];
        let pbr = json!({"baseColorFactor": factor, "metallicFactor": material.metallic, "roughnessFactor": material.roughness});
        let mut written = json!({"pbrMetallicRoughness": pbr});
        let keys = ["baseColorTexture", "metallicRoughnessTexture", "normalTexture", "occlusionTexture"];
        for (index, (file, key)) in material.maps.iter().chain([&material.occlusion]).zip(keys).enumerate() {
            let Some(file) = file else { continue };
            let owner = if index < 2 { &mut written["pbrMetallicRoughness"] } else { &mut written };
            owner[key]["index"] = self.image(file).into();
        }
        if !material.name.is_empty() {
            written["name"] = material.name.as_str().into();
        }
        if material.glows {
            written["emissiveFactor"] = json!([red, green, blue]);
        }
        if material.opacity.is_some() {
            written["alphaMode"] = "BLEND".into();
        }
        push(&mut self.materials, written)
    }

    /// Materials that have the same file share it.
    fn image(&mut self, file: &[u8]) -> usize {
        self.files.iter().position(|known| known == file).unwrap_or_else(|| {
            let kind = if file.starts_with(b"\x89PNG") { "image/png" } else { "image/jpeg" };
            self.files.push(file.to_vec());
            push(&mut self.images, json!({"bufferView": self.buffer.add_bytes(file), "mimeType": kind}))
        })
    }

    fn mesh(&mut self, name: &str, primitives: &[Primitive]) -> (usize, Option<f64>) {
        let (primitives, scale) = self.buffer.add_mesh(primitives);
        (push(&mut self.meshes, json!({"name": name, "primitives": primitives})), scale)
    }

    fn node(&mut self, scene: &GltfScene, node: &Node) -> usize {
        let index = push(&mut self.nodes, json!({"name": node.name}));
        let Isometry { position, rotation } = match &node.attachment {
            Some(Attachment::Collider(convex)) => convex.pose(),
            _ => Isometry { position: node.translation, rotation: node.rotation },
        };
        if position != glam::DVec3::ZERO {
            self.nodes[index]["translation"] = json!(position);
        }
        if rotation != glam::DQuat::IDENTITY {
            self.nodes[index]["rotation"] = json!(rotation.normalize());
        }
        if let Some(mesh) = node.mesh {
            let (written, scale) =
                self.written[mesh].unwrap_or_else(|| self.mesh(&node.name, &scene.meshes[mesh]));
            self.written[mesh] = Some((written, scale));
            self.nodes[index]["mesh"] = written.into();
            if let Some(scale) = scale {
                self.nodes[index]["scale"] = json!([scale, scale, scale]);
            }
        }
        if let Some(extras) = &node.extras {
            self.nodes[index]["extras"] = extras.clone();
        }
        match node.attachment {
            None => {}
            Some(Attachment::Collider(ref convex)) => self.collider(index, &node.name, convex),
            Some(Attachment::Sun(colour, lux)) => self.light(index, "directional", colour, lux),
            Some(Attachment::Lamp(colour, candela)) => self.light(index, "point", colour, candela),
            Some(Attachment::Camera(field)) => {
                let camera = json!({"type": "perspective", "perspective": {"yfov": field, "znear": 0.05, "zfar": 200}});
                self.nodes[index]["camera"] = push(&mut self.cameras, camera).into();
            }
        }
        if !node.children.is_empty() {
            self.nodes[index]["children"] =
                node.children.iter().map(|child| self.node(scene, child)).collect();
        }
        index
    }

    fn light(&mut self, node: usize, kind: &str, colour: Colour, intensity: f64) {
        const LIGHTS: &str = "KHR_lights_punctual";
        let light = json!({"type": kind, "color": colour.to_linear(), "intensity": intensity});
        self.nodes[node]["extensions"][LIGHTS]["light"] = self.declare(LIGHTS, "lights", light).into();
    }

    fn collider(&mut self, node: usize, name: &str, convex: &Convex) {
        let shape = match *convex {
            Convex::Box(cuboid) => json!({"type": "box", "box": {"size": 2.0 * cuboid.half_extents}}),
            // Godot reads `radius`, and the specifications have the other two.
            Convex::Cylinder(Cylinder { radius, half_height, .. }) => {
                json!({"type": "cylinder", "cylinder": {"height": 2.0 * half_height, "radius": radius, "radiusTop": radius, "radiusBottom": radius}})
            }
            Convex::Hull(ref hull) => {
                let material = self.material(&Material::plain("", Colour([160; 3]), 0.0, 0.7));
                let (mesh, _) = self.mesh(name, &[Primitive { material, ..shaded(hull) }]);
                if self.physics == Physics::Khr {
                    let collider = json!({"geometry": {"mesh": mesh, "convexHull": true}});
                    return self.set_physics(node, "collider", collider);
                }
                json!({"type": "convex", "convex": {"mesh": mesh}})
            }
        };
        let shape = json!({"shape": self.declare(self.physics.extensions()[1], "shapes", shape)});
        let collider = if self.physics == Physics::Omi { shape } else { json!({"geometry": shape}) };
        self.set_physics(node, "collider", collider);
    }
}

/// To an array, which is made if it is not there. Returns the item's index.
fn append(array: &mut Value, item: Value) -> usize {
    if !array.is_array() {
        *array = json!([]);
    }
    array.as_array_mut().map_or(0, |items| push(items, item))
}
