//! The manual, which is built into the program.

mod markdown;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use eframe::egui::{self, RichText, TextureHandle, Ui, vec2};
use include_dir::{Dir, include_dir};
use pitcrew_render::Texture;

use super::Pane;
use crate::look::{self, Icon, Palette};
use crate::shared::Shared;
use markdown::{Block, Span};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../docs");
/// Pages go in the order that this first links to them in its list.
const CONTENTS: &str = include_str!("../../../../README.md");

static PAGES: LazyLock<Vec<Page>> = LazyLock::new(|| {
    let page = |file: &'static include_dir::File| {
        let (name, text) =
            (file.path().to_str().filter(|name| name.ends_with(".md"))?, file.contents_utf8()?);
        Some(Page {
            name,
            text,
            title: text.lines().next()?.trim_start_matches(['#', ' ']),
            blocks: markdown::parse(text),
        })
    };
    let mut pages: Vec<Page> = FILES.files().filter_map(page).collect();
    pages.sort_by_key(|page| CONTENTS.rfind(&format!("(docs/{}) |", page.name)).unwrap_or(usize::MAX));
    pages
});

struct Page {
    /// Its file's.
    name: &'static str,
    title: &'static str,
    text: &'static str,
    blocks: Vec<Block>,
}

#[derive(Default)]
pub struct Docs {
    page: usize,
    search: String,
    /// A heading to scroll to. It is empty for the top of the page.
    sought: Option<String>,
    /// The link that was clicked on this frame.
    clicked: Option<String>,
    pictures: BTreeMap<String, Option<TextureHandle>>,
}

impl Pane for Docs {
    fn ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        look::side(ui, egui::Panel::left("contents"), 250.0, |ui| {
            look::search(ui, &mut self.search, "Search the manual");
            look::scrolling(ui, |ui| self.contents_ui(ui));
        });
        let sought = self.sought.take();
        ui.push_id(self.page, |ui| {
            look::page(ui, 820.0, |ui| {
                PAGES[self.page].blocks.iter().for_each(|block| self.block_ui(ui, block, sought.as_deref()))
            });
        });
        if let Some(link) = self.clicked.take() {
            let (name, heading) = link.split_once('#').unwrap_or((&link, ""));
            match PAGES.iter().position(|page| page.name == name).or(name.is_empty().then_some(self.page)) {
                Some(page) => (self.page, self.sought) = (page, Some(heading.to_owned())),
                None => shared.notices.reveal(link.as_ref()),
            }
            ui.ctx().request_repaint();
        }
    }
}

impl Docs {
    fn contents_ui(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (index, page) in
            PAGES.iter().enumerate().filter(|(_, page)| look::matches(&self.search, page.text))
        {
            if look::list_row(ui, index == self.page, Icon::FileText, page.title).clicked() {
                self.clicked = Some(page.name.to_owned());
            }
            for block in page.blocks.iter().filter(|_| index == self.page) {
                let Block::Heading { level: 2, text, slug } = block else { continue };
                let row = egui::Button::selectable(false, RichText::new(text).weak()).truncate();
                let indented = |ui: &mut Ui| {
                    ui.add_space(18.0);
                    ui.add(row)
                };
                if ui.horizontal(indented).inner.clicked() {
                    self.clicked = Some(format!("#{slug}"));
                }
            }
        }
    }

    fn block_ui(&mut self, ui: &mut Ui, block: &Block, sought: Option<&str>) {
        match block {
            Block::Heading { level, text, slug } => {
                ui.add_space(if *level == 1 { 0.0 } else { 12.0 });
                let heading = ui.label(look::bold(text, [26.0, 18.0, 15.0][usize::from(level - 1).min(2)]));
                if sought.is_some_and(|sought| sought == slug || (sought.is_empty() && *level == 1)) {
                    ui.scroll_to_rect(heading.rect.expand(18.0), Some(egui::Align::TOP));
                }
            }
            Block::Paragraph(spans) => self.spans_ui(ui, spans),
            Block::Item(mark, spans) => {
                _ = ui.horizontal_top(|ui| {
                    ui.add_sized([18.0, 19.0], egui::Label::new(RichText::new(mark).weak()));
                    self.spans_ui(ui, spans);
                })
            }
            Block::Code(code) => look::card(ui, |ui| {
                _ = ui.add(egui::Label::new(RichText::new(code.trim_end()).monospace()).selectable(true))
            }),
            Block::Table(rows) => self.table_ui(ui, rows),
            Block::Picture(path) => {
                let load =
                    || Some(look::egui_image(&Texture::decode(FILES.get_file(path)?.contents()).ok()?.0));
                let texture = self
                    .pictures
                    .entry(path.clone())
                    .or_insert_with(|| Some(ui.ctx().load_texture(path, load()?, Default::default())));
                for texture in texture.iter() {
                    ui.add(egui::Image::new(texture).max_width(ui.available_width()).corner_radius(6));
                }
            }
        }
        ui.add_space(4.0);
    }

    fn spans_ui(&mut self, ui: &mut Ui, spans: &[Span]) {
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) = (vec2(0.0, 2.0), 19.0);
            ui.set_row_height(19.0);
            for Span { text, is_code, is_strong, link } in spans {
                let mut words =
                    if *is_strong { look::bold(text, 13.5) } else { RichText::new(text).size(13.5) };
                words = if *is_code { RichText::new(text).code().size(12.0) } else { words };
                if !self.search.trim().is_empty() && look::matches(&self.search, text) {
                    words = words.background_color(Palette::of(ui).wash);
                }
                // The manual links to the source too, which is not here.
                match link.as_ref().filter(|link| !link.starts_with("../") && !link.ends_with(".mjs")) {
                    Some(link) if ui.link(words.clone()).clicked() => self.clicked = Some(link.clone()),
                    Some(_) => {}
                    None => _ = ui.add(egui::Label::new(words).selectable(true)),
                }
            }
        });
    }

    /// Each column's width goes with the root of its longest cell, so short ones are not squeezed.
    fn table_ui(&mut self, ui: &mut Ui, rows: &[Vec<Vec<Span>>]) {
        let length = |cell: &Vec<Span>| cell.iter().map(|span| span.text.len()).sum::<usize>() as f32;
        let weight =
            |column| rows.iter().filter_map(|row| row.get(column)).map(length).fold(4.0, f32::max).powf(0.6);
        let weights: Vec<f32> = (0..rows[0].len()).map(weight).collect();
        let room = ui.available_width() - 16.0 - 12.0 * (weights.len() - 1) as f32;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = vec2(12.0, 0.0);
            for (index, row) in rows.iter().enumerate() {
                let fill = [Palette::of(ui).control, Palette::of(ui).panel, Palette::of(ui).card]
                    [if index == 0 { 0 } else { 2 - index % 2 }];
                egui::Frame::new().fill(fill).inner_margin(egui::Margin::symmetric(8, 5)).show(ui, |ui| {
                    ui.horizontal_top(|ui| {
                        for (cell, weight) in row.iter().zip(&weights) {
                            ui.vertical(|ui| {
                                ui.set_width((room * weight / weights.iter().sum::<f32>()).max(10.0));
                                self.spans_ui(ui, cell);
                            });
                        }
                    });
                });
            }
        });
    }
}
