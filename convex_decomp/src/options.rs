/// How closely to fit, and with how much. Lengths are in the mesh's own unit.
#[derive(Clone, Debug)]
pub struct Options {
    /// The furthest that the shapes may reach from the mesh. `None` means 1% of its box's diagonal, or with
    /// `max_hulls`, as close as that many shapes allow.
    pub tolerance: Option<f64>,
    /// A cap on the number of shapes. It wins over the tolerance.
    pub max_hulls: Option<usize>,
    /// A cap on each hull's vertices: 8 or more, and 32 by default.
    pub max_vertices: usize,
    /// Whether empty space that several shells wall in counts as solid. It does by default, since nothing can
    /// get there. A void inside one shell always does.
    pub fill_sealed: bool,
    /// Whether shapes may only touch. It takes more of them, and a `max_vertices` of 16 or more.
    pub no_overlap: bool,
    /// The diameter of the smallest ball that will touch the mesh. Shapes may then fill all that it cannot reach from
    /// outside, and the error is how far it can be from the mesh when it touches one.
    pub probe: Option<f64>,
    /// The deepest that the mesh's surface may lie inside a shape, which keeps a deep, narrow slot open. Each shape is
    /// then also within the tolerance of the part of the mesh that it holds.
    pub crevice: Option<f64>,
    /// The most empty space that a shape may hold, as sampling finds it.
    pub max_empty_volume: Option<f64>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            tolerance: None,
            max_hulls: None,
            max_vertices: 32,
            fill_sealed: true,
            no_overlap: false,
            probe: None,
            crevice: None,
            max_empty_volume: None,
        }
    }
}
