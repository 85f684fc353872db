use glam::camera::rh::proj::directx;
use glam::camera::rh::view;
use glam::{Mat4, Vec2, Vec3, Vec4};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub eye: Vec3,
    /// What it looks at. It sees from a fiftieth of this distance to fifty times it.
    pub focus: Vec3,
    pub up: Vec3,
    pub lens: Lens,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lens {
    /// The vertical field of view, in radians.
    Perspective(f32),
    /// The height of the picture, in metres.
    Orthographic(f32),
}

const DEPTH_RANGE: f32 = 50.0;

impl Camera {
    /// Its horizon is level.
    pub fn level(eye: Vec3, focus: Vec3, field_of_view: f32) -> Self {
        Self { eye, focus, up: Vec3::Y, lens: Lens::Perspective(field_of_view) }
    }

    /// Its right, its up, and the way that it looks.
    pub fn axes(&self) -> [Vec3; 3] {
        let forward = (self.focus - self.eye).normalize_or(Vec3::NEG_Z);
        let right = forward.cross(self.up).normalize_or(Vec3::X);
        [right, right.cross(forward), forward]
    }

    /// Moves it, without turning it, until some points are in the middle of the picture and fill a share of it.
    /// `aspect` is the picture's width over its height.
    pub fn framing(self, points: &[Vec3], aspect: f32, fill: f32) -> Self {
        let [right, up, forward] = self.axes();
        let slope = match self.lens {
            Lens::Perspective(field) => (field / 2.0).tan() * fill,
            Lens::Orthographic(_) => 0.0,
        };
        let reach =
            |direction: Vec3| points.iter().map(|point| point.dot(direction)).fold(f32::MIN, f32::max);
        // Two opposite sides of the view touch the points. This is where they meet, across and along the view.
        let meeting = |side: Vec3, slope: f32| {
            let [high, low] = [side, -side].map(|side| reach(side - forward * slope));
            ((high - low) / 2.0, (high + low) / 2.0)
        };
        let ((x, half_width), (y, half_height)) = (meeting(right, slope * aspect), meeting(up, slope));
        let (half, middle) = (half_height.max(half_width / aspect), (reach(forward) - reach(-forward)) / 2.0);
        let (depth, lens) = match self.lens {
            Lens::Perspective(_) => (-half / slope, self.lens),
            Lens::Orthographic(_) => (-reach(-forward) - 2.0 * half, Lens::Orthographic(2.0 * half / fill)),
        };
        let [eye, focus] = [depth, middle].map(|depth| right * x + up * y + forward * depth);
        Self { eye, focus, lens, ..self }
    }

    pub(crate) fn clip_from_world(&self, aspect: f32) -> Mat4 {
        let ([_, up, forward], distance) = (self.axes(), self.eye.distance(self.focus).max(1e-4));
        let (near, far) = (distance / DEPTH_RANGE, distance * DEPTH_RANGE);
        let projection = match self.lens {
            Lens::Perspective(field) => directx::perspective(field, aspect, near, far),
            Lens::Orthographic(height) => {
                let half = Vec2::new(aspect, 1.0) * height / 2.0;
                directx::orthographic(-half.x, half.x, -half.y, half.y, 0.0, 4.0 * distance)
            }
        };
        projection * view::look_to_mat4(self.eye, forward, up)
    }

    /// Where a point is in a picture of some size, in pixels from its top left, if it is in front.
    pub fn pixel(&self, point: Vec3, size: Vec2) -> Option<Vec2> {
        pixel(self.clip_from_world(size.x / size.y), point, size)
    }

    /// What it sees at a pixel, from the top left of a picture of some size.
    pub fn ray(&self, pixel: Vec2, size: Vec2) -> pitcrew_geometry::Ray {
        let ([right, up, forward], from_middle) = (self.axes(), (pixel - size / 2.0) / size.y);
        let aside = right * from_middle.x - up * from_middle.y;
        let (point, direction) = match self.lens {
            Lens::Perspective(field) => (self.eye, forward + aside * 2.0 * (field / 2.0).tan()),
            Lens::Orthographic(height) => (self.eye + aside * height, forward),
        };
        pitcrew_geometry::Ray { origin: point.as_dvec3(), direction: direction.as_dvec3().normalize() }
    }

    /// The share of the picture's height that a metre takes up at a point.
    pub fn scale_at(&self, point: Vec3) -> f32 {
        match self.lens {
            Lens::Perspective(field) => 0.5 / ((field / 2.0).tan() * self.eye.distance(point).max(1e-4)),
            Lens::Orthographic(height) => 1.0 / height,
        }
    }

    /// Of unit length.
    pub fn toward_eye(&self, point: Vec3) -> Vec3 {
        let eye = self.viewpoint();
        (eye.truncate() - point * eye.w).normalize_or_zero()
    }

    /// The eye, or with a `w` of zero the direction to one that is infinitely far.
    pub(crate) fn viewpoint(&self) -> Vec4 {
        match self.lens {
            Lens::Perspective(_) => self.eye.extend(1.0),
            Lens::Orthographic(_) => (-self.axes()[2]).extend(0.0),
        }
    }
}

pub(crate) fn pixel(clip_from_world: Mat4, point: Vec3, size: Vec2) -> Option<Vec2> {
    let clip = clip_from_world * point.extend(1.0);
    (clip.w > 0.0).then(|| (Vec2::new(clip.x, -clip.y) / clip.w + 1.0) * size / 2.0)
}
