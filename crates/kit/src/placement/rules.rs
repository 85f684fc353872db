/// Checks on one piece of a scene. Each gives its reasons for refusing it, and a caller can add its own.
pub struct Rules<Scene, Piece, Reason>(Vec<Rule<Scene, Piece, Reason>>);

type Rule<Scene, Piece, Reason> = Box<dyn Fn(&Scene, &Piece, &mut Vec<Reason>) + Send + Sync>;

impl<Scene, Piece, Reason> Default for Rules<Scene, Piece, Reason> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Scene, Piece, Reason> Rules<Scene, Piece, Reason> {
    /// A rule returns an `Option`, or any other list.
    pub fn with<Reasons: IntoIterator<Item = Reason>>(
        mut self,
        rule: impl Fn(&Scene, &Piece) -> Reasons + Send + Sync + 'static,
    ) -> Self {
        self.0.push(Box::new(move |scene, piece, reasons| reasons.extend(rule(scene, piece))));
        self
    }

    /// Every reason against a piece, in the order of the rules.
    pub fn check(&self, scene: &Scene, piece: &Piece) -> Vec<Reason> {
        let mut reasons = Vec::new();
        self.check_into(scene, piece, &mut reasons);
        reasons
    }

    /// The same, added to a list that the caller keeps, so that nothing is allocated.
    pub(crate) fn check_into(&self, scene: &Scene, piece: &Piece, reasons: &mut Vec<Reason>) {
        self.0.iter().for_each(|rule| rule(scene, piece, reasons));
    }
}
