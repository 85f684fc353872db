//! `index.html`: the whole library on one page, with a player for each sound.

use pitcrew_base::{escaped, html_page};

use crate::bake::Manifest;

/// The start of the names of each section's jobs, and its title.
const SECTIONS: [(&str, &str); 9] = [
    ("decals/", "Decals"),
    ("atlas", "Atlas"),
    ("textures/", "Textures"),
    ("fx/", "Effects"),
    ("audio/", "Sounds"),
    ("cad/", "CAD robots"),
    ("bots/", "Bots"),
    ("parts/", "Parts"),
    ("sets/", "Sets"),
];

pub(crate) fn page(project: &str, manifest: &Manifest) -> String {
    let (mut links, mut sections) = (String::new(), String::new());
    for (start, title) in SECTIONS {
        let jobs = manifest.jobs.iter().filter(|(name, _)| name.starts_with(start));
        let cards: String = jobs
            .map(|(name, entry)| card(name.rsplit('/').next().unwrap_or(name), entry.outputs.keys()))
            .collect();
        if !cards.is_empty() {
            let id = start.trim_end_matches('/');
            links += &format!(r##"<a href="#{id}">{title}</a>"##);
            sections +=
                &format!("<h2 id=\"{id}\">{title}</h2>\n<section class=\"{id}\">\n{cards}</section>\n");
        }
    }
    let body = format!("<nav>{links}</nav>\n{sections}");
    html_page(project, "asset library", include_str!("contact_sheet.css"), &body)
}

fn card<'a>(name: &str, paths: impl Iterator<Item = &'a String>) -> String {
    let item = |path: &String| {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/._-".contains(&byte);
        let url: String = path
            .bytes()
            .map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") })
            .collect();
        let file = escaped(path.rsplit('/').next().unwrap_or(path));
        match path.rsplit('.').next() {
            Some("png") => {
                format!(r#"<a href="{url}" title="{file}"><img loading="lazy" src="{url}" alt="{file}"></a>"#)
            }
            Some("wav") => format!(r#"<audio controls preload="none" src="{url}" title="{file}"></audio>"#),
            _ => format!(r#"<a class="file" href="{url}">{file}</a>"#),
        }
    };
    format!(
        "<figure><figcaption>{}</figcaption><div>{}</div></figure>\n",
        escaped(name),
        paths.map(item).collect::<String>()
    )
}
