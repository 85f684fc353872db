//! Placing, selecting, moving, turning and removing parts and stickers. The kit decides where each may go.

use std::sync::Arc;

use eframe::egui::{Key, PointerButton, Pos2, Response, Ui};
use glam::DVec3;
use pitcrew_capture::sound::Bank;
use pitcrew_geometry::Ray;
use pitcrew_kit::placement::Point;
use pitcrew_kit::{Adjustment, Assembler, Bot, Layout, OpenSocket, Part, Proposal, Seat, StickerPlacement};

use super::step::Step;
use crate::shared::Shared;
use crate::work::{Latest, Workspace};
use crate::{Tab, look};

/// What a key turns by, in degrees, without Shift and with it.
const TURNS: [f64; 2] = [45.0, 15.0];
/// What a key raises by, in metres.
const RISE: f64 = 0.005;

/// How far the pointer must go from where it placed a part, in points.
const CLEAR: f32 = 20.0;

const SNAP: &str = "ui_snap";
const REFUSE: &str = "ui_refuse";

#[derive(Default)]
pub struct PartTool {
    pub holding: Holding,
    /// Which of the palette's drawers is open.
    pub drawer: usize,
    /// For a new part. A new sticker takes its turn about y.
    pub adjustment: Adjustment,
    /// A new part gets a twin across the middle.
    pub is_mirrored: bool,
    /// Where the pointer was when it placed a part. The next ghost waits until it has left that, which it would clip.
    placed_at: Option<Pos2>,
    /// While the selection is being dragged: how far its seat is from where it was grasped.
    grip: Option<DVec3>,
    /// Why the last change to the selection was not made.
    pub refusal: Option<String>,
    sounds: Latest<Workspace, Bank>,
}

#[derive(Clone, Default, PartialEq)]
pub enum Holding {
    #[default]
    Nothing,
    /// A new one from the catalogue.
    Part(Arc<Part>),
    Sticker(String),
    /// One of the bot's, by its index.
    PlacedPart(usize),
    PlacedSticker(usize),
}

/// What the mouse is doing over the view, with rays in the bot's frame.
pub struct Pointer {
    place: Option<Pos2>,
    ray: Option<Ray>,
    /// The way that the top of the view is.
    up: DVec3,
    /// Where a drag has just begun.
    grasp: Option<Ray>,
    clicks: bool,
    lets_go: bool,
    cancels: bool,
}

/// What to draw: the bot as it would be.
pub struct Proposed {
    pub layout: Layout,
    /// The part or the sticker that stands out, and whether it is still only a ghost.
    pub focus: Holding,
    pub is_ghost: bool,
    /// How many of its parts the bot has already.
    pub placed: usize,
    pub refusal: Option<String>,
    pub sockets: Vec<OpenSocket>,
}

impl Pointer {
    pub fn of(response: &Response, up: DVec3, ray_at: impl Fn(Pos2) -> Option<Ray>) -> Self {
        let start = response.ctx.input(|input| input.pointer.press_origin());
        let place = response.interact_pointer_pos().or(response.hover_pos());
        Self {
            place,
            up,
            ray: place.and_then(&ray_at),
            grasp: start.filter(|_| response.drag_started_by(PointerButton::Primary)).and_then(&ray_at),
            clicks: response.clicked(),
            lets_go: !response.dragged(),
            cancels: response.secondary_clicked(),
        }
    }
}

impl PartTool {
    /// Taking what is already held puts it down.
    pub fn take(&mut self, holding: Holding) {
        self.holding = if self.holding == holding { Holding::Nothing } else { holding };
        (self.adjustment, self.grip, self.placed_at, self.refusal) = Default::default();
    }

    /// Call it when the bot's parts may have other indices.
    pub fn forget_the_bot(&mut self) {
        if matches!(self.holding, Holding::PlacedPart(_) | Holding::PlacedSticker(_)) {
            self.take(Holding::Nothing);
        }
    }

    pub fn is_dragging(&self) -> bool {
        self.grip.is_some()
    }

    pub fn advice(&self, step: Step) -> &'static str {
        match (&self.holding, step) {
            (Holding::Part(_), _) => {
                "Click to place it.  R turns it.  E and Q raise and lower it.  M mirrors it.  Esc puts it down."
            }
            (Holding::Sticker(_), _) => "Click the shell to stick it on.  R turns it.  Esc puts it down.",
            (Holding::PlacedPart(_), _) => {
                "Drag it to move it.  R turns it.  E and Q raise and lower it.  Delete removes it."
            }
            (Holding::PlacedSticker(_), _) => "Drag it to move it.  R turns it.  Delete removes it.",
            (_, Step::Components) => "Pick a part on the left, or click one on the bot.  Drag to look round.",
            (_, Step::Paint) => "Pick a sticker on the left, or click one on the shell.  Drag to look round.",
            _ => "Drag to look round.  Scroll to zoom.",
        }
    }

    /// One frame's work in the view. `layout` is the bot's.
    pub fn work(
        &mut self,
        ui: &Ui,
        pointer: &Pointer,
        bot: &mut Bot,
        layout: &Layout,
        step: Step,
        shared: &mut Shared,
    ) -> Proposed {
        self.sounds.compute(shared.workspace.clone(), &shared.workers, |workspace, status| {
            Ok(Bank::gather([SNAP, REFUSE].map(String::from).into(), workspace.loader(status))?)
        });
        let is_holding_new = matches!(self.holding, Holding::Part(_) | Holding::Sticker(_));
        if pointer.cancels || (shared.has_keys(Tab::Workshop) && look::pressed(ui, Key::Escape)) {
            self.take(Holding::Nothing);
        } else if let Some(ray) = pointer.ray.filter(|_| pointer.clicks && !is_holding_new) {
            self.take(Holding::Nothing);
            self.holding = match step {
                Step::Components => layout.part_at(ray).map(Holding::PlacedPart),
                Step::Paint => layout.sticker_at(ray).map(Holding::PlacedSticker),
                _ => None,
            }
            .unwrap_or_default();
        }
        if is_holding_new && shared.has_keys(Tab::Workshop) {
            adjust_by_keys(ui, &mut self.adjustment);
            self.is_mirrored ^= look::pressed(ui, Key::M);
        }
        let mut sight = Proposed {
            layout: layout.clone(),
            focus: self.holding.clone(),
            is_ghost: false,
            placed: layout.parts.len(),
            refusal: self.refusal.clone(),
            sockets: Vec::new(),
        };
        let is_done = match self.holding {
            Holding::Part(_) | Holding::PlacedPart(_) => self.carry_part(pointer, &mut sight, shared),
            Holding::Sticker(_) | Holding::PlacedSticker(_) => {
                self.carry_sticker(pointer, &mut sight, shared)
            }
            Holding::Nothing => None,
        };
        if is_done == Some(true) {
            let sound = self
                .sounds
                .value()
                .and_then(|sounds| sounds.get(if sight.refusal.is_some() { REFUSE } else { SNAP }, 0));
            sound.into_iter().for_each(|sound| shared.speaker.play(sound));
            match &sight.refusal {
                None => (*bot, self.placed_at) = (sight.layout.bot.clone(), pointer.place),
                Some(refusal) => self.refusal = self.grip.map(|_| refusal.clone()),
            }
            shared.egui.request_repaint();
        }
        self.grip.take_if(|_| pointer.lets_go);
        sight
    }

    /// Makes a ghost of it where the pointer is. Returns whether that is where it should stay.
    fn carry_part(&mut self, pointer: &Pointer, sight: &mut Proposed, shared: &Shared) -> Option<bool> {
        let layout = &sight.layout;
        let is_on_the_last =
            pointer.ray.and_then(|ray| layout.part_at(ray)).is_some_and(|it| it + 2 >= layout.parts.len());
        self.placed_at
            .take_if(|at| !is_on_the_last && pointer.place.is_some_and(|now| now.distance(*at) > CLEAR));
        let (part, moving, adjustment) = match self.holding {
            Holding::Part(ref part) if self.placed_at.is_some() => {
                sight.sockets = layout.open_sockets(part, None);
                return None;
            }
            Holding::Part(ref part) => (part, None, self.adjustment),
            Holding::PlacedPart(index) => {
                let seat = &layout.bot.parts.get(index)?.seat;
                if let Some(grasp) = pointer.grasp.filter(|&grasp| layout.part_at(grasp) == Some(index)) {
                    let from_grasp = |at: glam::DVec2| {
                        Some((DVec3::new(at.x, 0.0, at.y) - layout.floor_at(grasp)?).with_y(0.0))
                    };
                    self.grip =
                        if let Seat::Floor { at, .. } = *seat { from_grasp(at) } else { Some(DVec3::ZERO) };
                    self.refusal = None;
                }
                (&layout.parts[index].part, self.grip.and(Some(Some(index)))?, seat.adjustment())
            }
            _ => return None,
        };
        sight.sockets = layout.open_sockets(part, moving);
        let ray = pointer.ray.map(|ray| Ray { origin: ray.origin + self.grip.unwrap_or_default(), ..ray })?;
        let (seat, assembler) = (layout.seat_at(ray, part, moving, adjustment)?, assembler(layout, shared)?);
        let proposal = match moving {
            Some(index) => assembler.propose_move(index, seat),
            None if self.is_mirrored => assembler.propose_pair(&part.id, seat),
            None => assembler.propose(&part.id, seat),
        };
        match proposal {
            Ok(Proposal { layout, part, refusal }) => {
                (sight.layout, sight.focus, sight.is_ghost) = (layout, Holding::PlacedPart(part), true);
                sight.refusal = refusal.map(|refusal| refusal.to_string());
            }
            Err(refusal) => sight.refusal = Some(refusal.to_string()),
        }
        Some(if moving.is_some() { pointer.lets_go } else { pointer.clicks })
    }

    /// The same, for a sticker.
    fn carry_sticker(&mut self, pointer: &Pointer, sight: &mut Proposed, shared: &Shared) -> Option<bool> {
        let (layout, mut bot) = (&sight.layout, sight.layout.bot.clone());
        let index = match &self.holding {
            Holding::Sticker(id) => {
                let (_, normal) = bot.chassis.nearest_surface(layout.skin_at(pointer.ray?)?);
                bot.stickers.push(StickerPlacement {
                    id: id.clone(),
                    at: Point(DVec3::ZERO),
                    turn: (StickerPlacement::upright_turn(normal, pointer.up)
                        + self.adjustment.turn.y
                        + 179.0)
                        .rem_euclid(360.0)
                        - 179.0,
                    scale: None,
                });
                bot.stickers.len() - 1
            }
            &Holding::PlacedSticker(index) => {
                self.grip = self.grip.or(pointer
                    .grasp
                    .filter(|&grasp| layout.sticker_at(grasp) == Some(index))
                    .map(|_| DVec3::ZERO));
                self.grip.and(Some(index))?
            }
            _ => return None,
        };
        bot.stickers.get_mut(index)?.at = Point(layout.skin_at(pointer.ray?)?);
        sight.layout = Layout::of(bot, &shared.workspace.project.catalogue).ok()?;
        (sight.focus, sight.is_ghost) = (Holding::PlacedSticker(index), true);
        Some(if self.grip.is_some() { pointer.lets_go } else { pointer.clicks })
    }
}

pub fn assembler<'a>(layout: &Layout, shared: &'a Shared) -> Option<Assembler<'a>> {
    Assembler::new(layout.bot.clone(), &shared.workspace.project.catalogue).ok()
}

pub fn adjust_by_keys(ui: &Ui, adjustment: &mut Adjustment) {
    let is_fine = ui.input(|input| input.modifiers.shift);
    if look::pressed(ui, Key::R) {
        adjustment.turn.y =
            (adjustment.turn.y + TURNS[usize::from(is_fine)] + 179.0).rem_euclid(360.0) - 179.0;
    }
    for (_, rise) in [(Key::E, RISE), (Key::Q, -RISE)].into_iter().filter(|&(key, _)| look::pressed(ui, key))
    {
        adjustment.height = ((adjustment.height + rise) * 1e4).round() / 1e4 + 0.0;
    }
}
