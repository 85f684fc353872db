//! Reads accessors of any component type: strided, quantised or sparse.

use gltf::json::accessor::{Accessor, ComponentType, GenericComponentType, IndexComponentType};
use gltf::json::validation::Checked;

use super::buffers::Buffers;
use crate::error::{Result, Within, bail};

/// An accessor with no view is all zeros, so nothing in the file bounds its count.
const MAX_ZEROS: u64 = 1 << 20;

/// Every element, as `N` finite numbers.
pub(super) fn read<const N: usize>(buffers: &Buffers, index: usize) -> Result<Vec<[f64; N]>> {
    let accessor = buffers.document.accessors.get(index)?;
    read_elements(buffers, accessor).within(|| format!("accessor {index}"))
}

/// With no accessor, there are no elements.
pub(super) fn read_any<const N: usize>(buffers: &Buffers, index: Option<usize>) -> Result<Vec<[f64; N]>> {
    index.map_or(Ok(Vec::new()), |index| read(buffers, index))
}

/// What a stored whole number is divided by: one, unless the accessor is normalised.
pub(super) fn divisor(accessor: &Accessor) -> f64 {
    let Checked::Valid(GenericComponentType(component)) = accessor.component_type else { return 1.0 };
    match (accessor.normalized, component) {
        (true, ComponentType::I8) => f64::from(i8::MAX),
        (true, ComponentType::U8) => f64::from(u8::MAX),
        (true, ComponentType::I16) => f64::from(i16::MAX),
        (true, ComponentType::U16) => f64::from(u16::MAX),
        _ => 1.0,
    }
}

fn read_elements<const N: usize>(buffers: &Buffers, accessor: &Accessor) -> Result<Vec<[f64; N]>> {
    let (Checked::Valid(GenericComponentType(component)), Checked::Valid(shape)) =
        (accessor.component_type, accessor.type_)
    else {
        bail!("its `type` or `componentType` is not one that glTF has");
    };
    if shape.multiplicity() != N {
        bail!("each element has {} numbers, where {N} are needed", shape.multiplicity());
    }
    let (count, offset) = (accessor.count.0, accessor.byte_offset.map_or(0, |offset| offset.0));
    let mut elements = match accessor.buffer_view {
        Some(view) => from_view(buffers, view.value(), offset, count, component)?,
        None if count <= MAX_ZEROS => vec![[0.0; N]; count as usize],
        None => bail!("it has a count of {count}, but no data"),
    };

    if let Some(sparse) = &accessor.sparse {
        let Checked::Valid(IndexComponentType(index_type)) = sparse.indices.component_type else {
            bail!("its sparse indices are not whole numbers");
        };
        let (view, offset) = (sparse.indices.buffer_view.value(), sparse.indices.byte_offset.0);
        let places = from_view(buffers, view, offset, sparse.count.0, index_type)?;
        let view = sparse.values.buffer_view.value();
        let values = from_view(buffers, view, sparse.values.byte_offset.0, sparse.count.0, component)?;
        for ([place], value) in places.into_iter().zip(values) {
            let Some(element) = elements.get_mut(place as usize) else {
                bail!("sparse index {place} is out of range: it has {count} elements");
            };
            *element = value;
        }
    }

    if let Some(place) = elements.iter().position(|element| !element.iter().all(|value| value.is_finite())) {
        bail!("element {place} is {:?}, which is not a finite number", elements[place]);
    }
    let divisor = divisor(accessor);
    if divisor > 1.0 {
        elements.as_flattened_mut().iter_mut().for_each(|value| *value = (*value / divisor).max(-1.0));
    }
    Ok(elements)
}

fn from_view<const N: usize>(
    buffers: &Buffers,
    view: usize,
    offset: u64,
    count: u64,
    component: ComponentType,
) -> Result<Vec<[f64; N]>> {
    let bytes = buffers.view(view)?;
    let element_size = N * component.size();
    let stated = buffers.document.views.get(view)?.byte_stride.map(|stride| stride.0);
    let stride = stated.filter(|&stride| stride != 0).unwrap_or(element_size);
    if stride < element_size {
        bail!("buffer view {view} has a stride of {stride}, but each element has {element_size} bytes");
    }
    if count == 0 {
        return Ok(Vec::new());
    }
    let end =
        (count - 1).saturating_mul(stride as u64).saturating_add(offset).saturating_add(element_size as u64);
    if end > bytes.len() as u64 {
        bail!("a count of {count} needs {end} bytes, but buffer view {view} holds {}", bytes.len());
    }
    let elements = bytes[offset as usize..].chunks(stride).take(count as usize);
    let numbers =
        |element: &[u8]| std::array::from_fn(|i| number(&element[i * component.size()..], component));
    Ok(elements.map(numbers).collect())
}

fn number(bytes: &[u8], component: ComponentType) -> f64 {
    match component {
        ComponentType::I8 => f64::from(bytes[0].cast_signed()),
        ComponentType::U8 => f64::from(bytes[0]),
        ComponentType::I16 => f64::from(i16::from_le_bytes([bytes[0], bytes[1]])),
        ComponentType::U16 => f64::from(u16::from_le_bytes([bytes[0], bytes[1]])),
        ComponentType::U32 => f64::from(u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])),
        ComponentType::F32 => f64::from(f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])),
    }
}
