//! A set's piece, with its materials, ready to be put anywhere.

use std::sync::Arc;

use glam::{DAffine3, DVec3};
use pitcrew_base::{Colour, FileError};
use pitcrew_cad::display::{GltfScene, Material, Node, Primitive};
use pitcrew_export::{Packing, add_shaded, shaded, write_glb};
use pitcrew_geometry::Mesh;
use pitcrew_kit::set::{Form, Look, Piece};
use pitcrew_project::{CadPiece, File, Project};

use super::cad_material::Use;
use super::cad_model::CadModel;
use super::detail::{Detail, simplified};
use super::finish::primitive_of;
use super::scenery;
use super::surfaces::{self, Patch};
use crate::bake::{Inputs, Job};
use crate::picture::decal::Decal;
use crate::picture::texture::Texture;
use crate::rigged;

/// What a piece takes from the project's recipes.
pub(super) struct Art {
    texture: Option<Texture>,
    decal: Option<Decal>,
}

/// All of a piece that is of one material.
pub(super) struct Coat {
    material: Material,
    /// Whether a look changes it.
    is_body: bool,
    skin: Skin,
}

enum Skin {
    /// Its texture repeats every some metres of the set, and so runs on from piece to piece.
    Tiled(Mesh, f64),
    Shaded(Primitive),
}

impl Art {
    /// `model` is the piece's CAD file, if it has one.
    pub fn read(
        piece: &Piece,
        model: Option<&File>,
        project: &Project,
        inputs: &mut Inputs,
    ) -> Result<Self, FileError> {
        inputs.add(format!("the piece {}", piece.id), format!("{piece:?}").as_bytes());
        model.map(|file| rigged::add_inputs(file, &project.catalogue, inputs)).transpose()?;
        let recipe = |folder: &str, name: &str| {
            let missing = format!("the piece `{}` needs it, but there is no such file", piece.id);
            project
                .recipe(folder, name)
                .ok_or_else(|| FileError::new(format!("{folder}/{name}.toml").as_ref(), missing))
        };
        let texture = piece
            .texture
            .as_ref()
            .map(|(name, _)| recipe("textures", name).and_then(|_| Texture::named(name, project, inputs)));
        let texture = texture.transpose()?;
        let decal = if let Form::Sign(name) = &piece.form { Some(recipe("decals", name)?) } else { None };
        Ok(Self { texture, decal: decal.map(|file| Decal::read(&file, project, inputs)).transpose()? })
    }

    pub fn coats(&self, piece: &Piece, model: Option<&CadPiece>, detail: Detail) -> Vec<Coat> {
        if let Some(model) = model {
            return of_model(model, detail);
        }
        let scenery::Shapes { body: (plain, mesh), trim } = scenery::of(piece);
        let shaded = |mesh: &Mesh| match detail {
            Detail::Full => shaded(mesh),
            _ => lighter(mesh, detail.error() * piece.size.length()),
        };
        let picture = self.decal.as_ref().map(|decal| {
            let (centre, size) = (DVec3::Z * piece.size.z / 2.0, 0.9 * piece.size.x.min(piece.size.y));
            let patch = Patch { centre, normal: DVec3::Z, turn: 0.0, size, lift: 0.001 };
            let material = surfaces::decal_material(decal, detail.pixels());
            Coat { material, is_body: false, skin: Skin::Shaded(patch.on(&mesh, 0)) }
        });
        let body = match self.texture.as_ref().zip(piece.texture.as_ref()) {
            Some((texture, (name, tile))) => {
                let maps = texture.maps(detail.pixels() * if *tile > 1.0 { 4 } else { 2 }, None);
                Coat {
                    material: surfaces::textured(name, maps),
                    is_body: true,
                    skin: Skin::Tiled(mesh, *tile),
                }
            }
            None => Coat { material: plain, is_body: true, skin: Skin::Shaded(shaded(&mesh)) },
        };
        let trim = trim.into_iter().map(|(material, mesh)| Coat {
            material,
            is_body: false,
            skin: Skin::Shaded(shaded(&mesh)),
        });
        [body].into_iter().chain(trim).chain(picture).collect()
    }
}

/// `error` is how far its surface may stray, in metres.
fn lighter(mesh: &Mesh, error: f64) -> Primitive {
    let mut primitive = Primitive::default();
    add_shaded(&mut primitive, mesh, &simplified(mesh, error), None);
    primitive
}

fn of_model(CadPiece { model, looks, .. }: &CadPiece, detail: Detail) -> Vec<Coat> {
    let (mut scene, dressed) = (GltfScene::default(), CadModel::new(model, looks, |_| Use::Other));
    let primitives = dressed.parts(detail).primitives(&mut scene, model.bounds().centre(), |_, _| true);
    let coat = |it: Primitive| Coat {
        material: scene.materials[it.material].clone(),
        is_body: true,
        skin: Skin::Shaded(it),
    };
    primitives.into_iter().map(coat).collect()
}

impl Coat {
    /// Adds a copy at each of some poses.
    pub fn add(
        &self,
        scene: &mut GltfScene,
        primitives: &mut Vec<Primitive>,
        look: Option<&Look>,
        poses: &[DAffine3],
    ) {
        let look = look.filter(|_| self.is_body);
        let material = look.map_or_else(
            || self.material.clone(),
            |look| Material {
                glows: self.material.glows,
                opacity: self.material.opacity,
                ..Material::plain(&look.id, look.colour, look.metallic, look.roughness)
            },
        );
        let into = primitive_of(primitives, scene.material(material));
        for &pose in poses {
            match &self.skin {
                Skin::Tiled(mesh, tile) => {
                    add_shaded(
                        into,
                        &mesh.transformed(pose),
                        &mesh.triangles,
                        look.is_none().then_some(*tile),
                    );
                }
                Skin::Shaded(own) => {
                    let first = into.positions.len() as u32;
                    into.positions.extend(own.positions.iter().map(|&point| pose.transform_point3(point)));
                    into.normals.extend(own.normals.iter().map(|&normal| pose.transform_vector3(normal)));
                    into.uvs.extend(own.uvs.iter().filter(|_| look.is_none()));
                    into.triangles.extend(own.triangles.iter().map(|corners| corners.map(|it| first + it)));
                }
            }
        }
    }
}

/// One piece alone, for an editor. Its nodes are `body`, which a look changes, and `trim`.
pub(crate) fn job(piece: &Arc<Piece>, project: &Project) -> Job {
    let (name, piece) = (format!("pieces/{}", piece.id), piece.clone());
    Inputs::new().job(name.clone(), |inputs| {
        let file = project.model_of(&piece)?;
        let art = Art::read(&piece, file.as_ref(), project, inputs)?;
        let catalogue = project.catalogue.clone();
        Ok(Box::new(move |progress, warnings| {
            let fitted = file
                .as_ref()
                .map(|file| CadPiece::fit(&piece, file, &catalogue, progress, warnings))
                .transpose()?;
            let (coats, mut scene) = (art.coats(&piece, fitted.as_ref(), Detail::Full), GltfScene::default());
            let children = [("body", true), ("trim", false)].map(|(name, is_body)| {
                let mut primitives = Vec::new();
                for coat in coats.iter().filter(|coat| coat.is_body == is_body) {
                    coat.add(&mut scene, &mut primitives, None, &[DAffine3::IDENTITY]);
                }
                Node { mesh: scene.mesh(primitives), ..Node::named(name) }
            });
            scene.roots = vec![Node { children: children.into(), ..Node::named(&piece.id) }];
            Ok(vec![(format!("{name}.glb"), write_glb(&scene, Packing::Plain))])
        }))
    })
}

/// The colour that a piece gives off, if it is a light.
pub(super) fn glow(piece: &Piece, look: Option<&Look>) -> Option<Colour> {
    let is_light = matches!(piece.form, Form::Floodlight | Form::Downlight | Form::StudioLight);
    is_light.then(|| look.map_or(piece.colour, |look| look.colour))
}
