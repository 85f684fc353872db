/// A model's hitboxes, with the parts that they were fitted to, as they name and rotate them.
pub type HitboxSet = pitcrew_colliders::Hitboxes<pitcrew_cad::Model>;
