/// Checks on one piece of a scene. Each gives its reasons for refusing it, and a caller can add its own.
pub struct Rules<Scene, Reason>(Vec<Rule<Scene, Reason>>);

type Rule<Scene, Reason> = Box<dyn Fn(&Scene, usize) -> Vec<Reason> + Send + Sync>;

impl<Scene, Reason> Default for Rules<Scene, Reason> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Scene, Reason> Rules<Scene, Reason> {
    pub fn with(mut self, rule: impl Fn(&Scene, usize) -> Vec<Reason> + Send + Sync + 'static) -> Self {
        self.0.push(Box::new(rule));
        self
    }

    /// Every reason against the piece with this index, in the order of the rules.
    pub fn check(&self, scene: &Scene, piece: usize) -> Vec<Reason> {
        self.0.iter().flat_map(|rule| rule(scene, piece)).collect()
    }
}
