//! The one renderer. It draws meshes, and knows nothing of robots. Internal: the supported API is the `pitcrew`
//! crate's.
//!
//! A [`Frame`] is plain data, made with no device. A [`Renderer`] uploads what it has not seen before, and forgets
//! it when the last `Arc` to it goes. Everything is drawn in one forward pass that also maps the tones, because
//! a software adapter pays dearly for each pass over the picture. What needs neighbouring pixels is done after, in `post`.

mod asset;
mod camera;
mod fingerprint;
mod flat;
mod frame;
mod gpu;
mod light;
mod pipelines;
mod post;
mod readback;
mod renderer;
mod shade;
mod target;
mod text;
mod uniforms;
mod uploads;

pub use asset::{AlphaMode, Material, RenderMesh, Texture, Vertex, display, linear};
pub use camera::{Camera, Lens};
pub use fingerprint::Fingerprints;
pub use frame::{Blob, Frame, Instance, Look, Panel, Segment, Sprite};
pub use gpu::{Adapter, Gpu, RenderError};
pub use light::{Flash, Lighting};
pub use readback::PendingImage;
pub use renderer::Renderer;
pub use text::{Label, Typesetter};
