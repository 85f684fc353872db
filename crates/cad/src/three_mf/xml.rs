//! Goes through one XML file of a package, tag by tag.

use pitcrew_base::decode_text;
use quick_xml::events::{BytesStart, Event};

use crate::archive::{Archive, damaged};
use crate::error::{Result, fault, quoted};

/// An opening tag. Names have no namespace prefix.
pub(super) struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    /// The text of a `metadata` element.
    pub text: String,
}

impl Element {
    fn parse(tag: &BytesStart) -> Result<Self, quick_xml::Error> {
        let name = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let attributes = tag.attributes().map(|attribute| {
            let attribute = attribute?;
            let value = attribute.normalized_value(quick_xml::XmlVersion::Implicit1_0)?;
            Ok((name(attribute.key.local_name().as_ref()), value.into_owned()))
        });
        Ok(Self {
            name: name(tag.local_name().as_ref()),
            attributes: attributes.collect::<Result<_, quick_xml::Error>>()?,
            text: String::new(),
        })
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn require(&self, name: &str) -> Result<&str> {
        self.get(name).ok_or_else(|| fault!("a <{}> has no `{name}`", self.name))
    }

    pub fn index(&self, name: &str) -> Option<usize> {
        self.get(name)?.trim().parse().ok()
    }
}

/// The name in the archive of one of the package's paths, which may be escaped.
pub(super) fn entry<'a>(archive: &'a Archive, path: &str) -> Option<&'a str> {
    let path = path.trim_start_matches('/');
    archive
        .find(path)
        .or_else(|| archive.find(&percent_encoding::percent_decode_str(path).decode_utf8_lossy()))
}

pub(super) fn each_element(
    archive: &Archive,
    path: &str,
    mut visit: impl FnMut(&Element) -> Result<()>,
) -> Result<()> {
    let name = entry(archive, path);
    let name =
        name.ok_or_else(|| fault!("the archive has no {}, so it is not a whole 3MF file", quoted(path)))?;
    let bytes = archive.read(name)?;
    let text = decode_text(&bytes);
    let (mut reader, mut depth) = (quick_xml::Reader::from_str(&text), 0);
    let damaged = |error: quick_xml::Error| damaged(path, &error);
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) if tag.local_name().as_ref() == b"metadata" => {
                let span = reader.read_to_end(tag.name()).map_err(damaged)?;
                let text =
                    text.get(span.start as usize..span.end as usize).unwrap_or_default().trim().to_owned();
                visit(&Element { text, ..Element::parse(&tag).map_err(damaged)? })?;
            }
            Event::Start(tag) => {
                depth += 1;
                visit(&Element::parse(&tag).map_err(damaged)?)?;
            }
            Event::Empty(tag) => visit(&Element::parse(&tag).map_err(damaged)?)?,
            Event::End(_) => depth -= 1,
            Event::Eof if depth == 0 => return Ok(()),
            Event::Eof => return Err(crate::archive::damaged(path, &"it is cut short")),
            _ => {}
        }
    }
}
