#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Footprint,
    Height,
    Armour,
    Components,
    Paint,
    Test,
}

impl Step {
    pub const ALL: [Self; 6] =
        [Self::Footprint, Self::Height, Self::Armour, Self::Components, Self::Paint, Self::Test];

    pub(super) fn title(self) -> &'static str {
        ["Footprint", "Height", "Armour", "Components", "Paint", "Validate and test"][self as usize]
    }
}
