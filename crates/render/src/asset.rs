//! Meshes, textures and materials, as the CPU holds them.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, DVec3, Vec2, Vec3, Vec4};
use image::{DynamicImage, ImageDecoder, ImageReader, Limits, RgbaImage};
use pitcrew_base::Colour;
use pitcrew_geometry::Aabb;

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RenderMesh {
    pub vertices: Vec<Vertex>,
    /// Anticlockwise from outside.
    pub triangles: Vec<[u32; 3]>,
}

/// sRGB, with alpha that is not premultiplied.
#[derive(Debug)]
pub struct Texture(pub RgbaImage);

#[derive(Clone, Debug)]
pub struct Material {
    /// Linear, with the opacity last.
    pub colour: Vec4,
    pub metallic: f32,
    pub roughness: f32,
    /// How many times its colour it gives off as light.
    pub glow: f32,
    pub alpha_mode: AlphaMode,
    pub is_two_sided: bool,
    /// Each face is lit evenly and reflects nothing, which is far quicker to draw.
    pub is_matte: bool,
    /// It multiplies the colour. Its alpha multiplies a decal's opacity, and anything else's roughness.
    pub map: Option<Arc<Texture>>,
    /// A normal in red and green, as in glTF, and in blue what stands in for `metallic`. It needs a `map`.
    pub relief: Option<Arc<Texture>>,
    /// It multiplies that blue.
    pub relief_metallic: f32,
}

/// How a surface covers what is behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AlphaMode {
    Opaque,
    /// It lies on another surface.
    Decal,
    /// It is clearest when seen square on.
    Glass,
    /// Only the shadows that fall on it are drawn.
    Shadows,
}

pub fn linear(colour: Colour) -> Vec3 {
    DVec3::from(colour.to_linear()).as_vec3()
}

/// sRGB from 0 to 1, which is how sprites, lines and panels take their colours.
pub fn display(Colour(colour): Colour, opacity: f32) -> Vec4 {
    (Vec3::from(colour.map(f32::from)) / 255.0).extend(opacity)
}

impl RenderMesh {
    /// Each triangle is shaded flat.
    pub fn faceted(mesh: &pitcrew_geometry::Mesh) -> Self {
        let facet = |[a, b, c]: [DVec3; 3]| {
            let normal = (b - a).cross(c - a).normalize_or(DVec3::Y).as_vec3();
            [a, b, c].map(|corner| Vertex { position: corner.as_vec3(), normal, uv: Vec2::ZERO })
        };
        let triangles =
            (0..mesh.triangles.len() as u32).map(|index| [0, 1, 2].map(|corner| 3 * index + corner));
        Self { vertices: mesh.iter_triangles().flat_map(facet).collect(), triangles: triangles.collect() }
    }

    pub fn iter_triangles(&self) -> impl Iterator<Item = [Vertex; 3]> {
        self.triangles.iter().map(|triangle| triangle.map(|vertex| self.vertices[vertex as usize]))
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::of(self.vertices.iter().map(|vertex| vertex.position.as_dvec3()))
    }

    /// The transform may scale, but not mirror.
    pub fn transformed(mut self, to_from_mesh: Affine3A) -> Self {
        let for_normals = to_from_mesh.matrix3.inverse().transpose();
        for vertex in &mut self.vertices {
            vertex.position = to_from_mesh.transform_point3(vertex.position);
            vertex.normal = (for_normals * vertex.normal).normalize_or(Vec3::Y);
        }
        self
    }
}

impl Texture {
    /// From a PNG or a JPEG, turned as its orientation tag says.
    pub fn decode(bytes: &[u8]) -> Result<Self, image::ImageError> {
        let mut decoder =
            ImageReader::new(std::io::Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
        let orientation = decoder.orientation()?;
        Limits::default().reserve(decoder.total_bytes())?;
        let mut picture = DynamicImage::from_decoder(decoder)?;
        picture.apply_orientation(orientation);
        Ok(Self(picture.into_rgba8()))
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.0.width() as f32, self.0.height() as f32)
    }
}

impl Material {
    pub fn plain(colour: Colour, metallic: f32, roughness: f32) -> Self {
        Self {
            colour: linear(colour).extend(1.0),
            metallic,
            roughness,
            glow: 0.0,
            alpha_mode: AlphaMode::Opaque,
            is_two_sided: false,
            is_matte: false,
            map: None,
            relief: None,
            relief_metallic: 1.0,
        }
    }

    pub(crate) fn is_opaque(&self) -> bool {
        self.alpha_mode == AlphaMode::Opaque && self.colour.w >= 1.0
    }
}
