// Shading is GGX with Hammon's visibility term and Karis's fit for the environment, and tones are mapped by
// Narkowicz's fit to ACES. The environment is a formula, which a software adapter finds cheaper than a cube map.

// `Cover` in asset.rs.
override COVER: u32 = 0;
const DECAL = 1u;
const GLASS = 2u;
const SHADOWS = 3u;

override HAS_MAP: bool = false;
override HAS_RELIEF: bool = false;
override HAS_SOFT_SHADOW: bool = false;
override HAS_SKY_SHADOW: bool = false;

struct View {
    clip_from_world: mat4x4f,
    key_from_world: mat4x4f,
    sky_from_world: mat4x4f,
    // A point, or a direction if w is zero.
    eye: vec4f,
    // Toward each light, and the width of a texel of its shadow map in metres.
    key: vec4f,
    sky: vec4f,
    // A centre, and one over the square of a radius.
    pool: vec4f,
    // sRGB, and the exposure.
    backdrop: vec4f,
    // A centre, and one over the square of a radius.
    flash: vec4f,
    flash_colour: vec4f,
}

struct Solid {
    world_from_mesh: mat4x4f,
    colour: vec4f,
    // Metallic, roughness and glow.
    finish: vec4f,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<uniform> solid: Solid;
@group(1) @binding(0) var key_depths: texture_depth_2d;
@group(1) @binding(1) var sky_depths: texture_depth_2d;
@group(1) @binding(2) var comparing: sampler_comparison;
@group(1) @binding(3) var tiling: sampler;
@group(2) @binding(0) var map: texture_2d<f32>;
@group(3) @binding(0) var relief: texture_2d<f32>;

const KEY_LIGHT = vec3f(1.0, 0.94, 0.85) * 1.25;
const RIM_LIGHT = vec3f(0.55, 0.7, 1.0) * 0.45;
const CEILING = vec3f(0.34, 0.38, 0.46);
const GROUND = vec3f(0.13, 0.13, 0.14);
const LAMPS = vec3f(1.0, 0.97, 0.92) * 3.2;

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) in_key: vec3f,
}

@vertex
fn shadow_vertex(@location(0) position: vec3f) -> @builtin(position) vec4f {
    return view.clip_from_world * (solid.world_from_mesh * vec4f(position, 1.0));
}

// Where a point is in a shadow map. It is moved off its surface, so that the surface does not shade itself.
fn in_map(map_from_world: mat4x4f, light: vec4f, position: vec3f, normal: vec3f) -> vec3f {
    let clear = position + (1.6 * normal + 0.8 * light.xyz) * light.w;
    return (map_from_world * vec4f(clear, 1.0)).xyz * vec3f(0.5, -0.5, 1.0) + vec3f(0.5, 0.5, 0.0);
}

@vertex
fn solid_vertex(@location(0) in_mesh: vec3f, @location(1) facing: vec3f, @location(2) uv: vec2f) -> Surface {
    let position = (solid.world_from_mesh * vec4f(in_mesh, 1.0)).xyz;
    let normal = normalize((solid.world_from_mesh * vec4f(facing, 0.0)).xyz);
    var drawn = position;
    if COVER == DECAL {
        drawn += 0.001 * (view.eye.xyz - position * view.eye.w);
    }
    let in_key = in_map(view.key_from_world, view.key, position, normal);
    return Surface(view.clip_from_world * vec4f(drawn, 1.0), position, normal, uv, in_key);
}

fn lit(depths: texture_depth_2d, at: vec3f) -> f32 {
    let depth = min(at.z, 1.0);
    if !HAS_SOFT_SHADOW {
        return textureSampleCompareLevel(depths, comparing, at.xy, depth);
    }
    let step = vec2f(0.95, 0.45) / vec2f(textureDimensions(depths));
    let turned = vec2f(-step.y, step.x);
    return 0.25 * (textureSampleCompareLevel(depths, comparing, at.xy + step, depth)
        + textureSampleCompareLevel(depths, comparing, at.xy - step, depth)
        + textureSampleCompareLevel(depths, comparing, at.xy + turned, depth)
        + textureSampleCompareLevel(depths, comparing, at.xy - turned, depth));
}

// How much of the sky a point sees, on the mean of all passes.
fn openness(position: vec3f, normal: vec3f) -> f32 {
    if !HAS_SKY_SHADOW {
        return 1.0;
    }
    let hidden = 1.0 - lit(sky_depths, in_map(view.sky_from_world, view.sky, position, normal));
    return 1.0 - 0.92 * hidden * saturate(3.0 * dot(normal, view.sky.xyz));
}

// A dark floor, a dim ceiling, and a ring of four lamps, blurred by roughness.
fn environment(toward: vec3f, roughness: f32) -> vec3f {
    let blur = 1.0 / (0.2 + 1.5 * roughness * roughness);
    let ring = saturate(1.0 - abs(toward.y - 0.42) * blur);
    let diagonal = toward.x * toward.z;
    let lamps = mix(saturate(9.0 * diagonal * diagonal), 0.5, roughness) * ring * ring * blur * 0.2;
    let sides = 1.0 + 0.9 * (1.0 - roughness) * (toward.x * toward.x - toward.z * toward.z);
    return mix(GROUND * sides, CEILING, saturate(0.6 + toward.y * blur)) + LAMPS * lamps;
}

// The tangents come from how the texture lies on the screen, so meshes need none.
fn bumped(surface: Surface, normal: vec3f, slope: vec2f) -> vec3f {
    let across = dpdx(surface.uv);
    let down = dpdy(surface.uv);
    let turn = sign(across.x * down.y - across.y * down.x);
    let right = (dpdx(surface.position) * down.y - dpdy(surface.position) * across.y) * turn;
    let tangent = right * inverseSqrt(dot(right, right) + 1e-30);
    let below = (dpdy(surface.position) * across.x - dpdx(surface.position) * down.x) * turn;
    let bitangent = below * -inverseSqrt(dot(below, below) + 1e-30);
    return normalize(normal + tangent * slope.x + bitangent * slope.y);
}

fn decoded(srgb: vec3f) -> vec3f {
    return srgb * (srgb * (srgb * 0.305306 + 0.682171) + 0.012523);
}

fn displayed(light: vec3f) -> vec3f {
    let mapped = saturate(light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14));
    let root = sqrt(mapped);
    return root * 1.14 - mapped * 0.14;
}

@fragment
fn solid_fragment(surface: Surface) -> @location(0) vec4f {
    var normal = normalize(surface.normal);
    let key = lit(key_depths, surface.in_key);
    let open = openness(surface.position, normal);
    if COVER == SHADOWS {
        return vec4f(0.0, 0.0, 0.0, solid.colour.a * (1.0 - mix(key, open, 0.55)));
    }
    let toward_eye = normalize(view.eye.xyz - surface.position * view.eye.w);

    var colour = solid.colour;
    var metallic = solid.finish.x;
    var roughness = solid.finish.y;
    let sharpening = select(-0.4, -1.2, HAS_SKY_SHADOW);
    if HAS_MAP {
        let texel = textureSampleBias(map, tiling, surface.uv, sharpening);
        colour *= vec4f(decoded(texel.rgb), select(1.0, texel.a, COVER == DECAL));
        roughness *= select(texel.a, 1.0, COVER == DECAL);
    }
    if HAS_RELIEF {
        let texel = textureSampleBias(relief, tiling, surface.uv, sharpening);
        normal = bumped(surface, normal, 2.0 * texel.xy - 1.0);
        metallic = texel.b;
    }
    // A sheet seen from behind, or a normal that is bent past the horizon.
    let cosine = dot(normal, toward_eye);
    normal -= 2.0 * min(cosine, 0.0) * toward_eye;
    let facing = max(abs(cosine), 0.02);
    roughness = max(roughness, 0.12);
    let diffuse = colour.rgb * (1.0 - metallic);
    let reflectance = mix(vec3f(0.04), colour.rgb, metallic);

    let lambert = saturate(dot(normal, view.key.xyz));
    let alpha = roughness * roughness;
    let halfway = dot(normal, normalize(view.key.xyz + toward_eye));
    let spread = halfway * halfway * (alpha * alpha - 1.0) + 1.0;
    let highlight = 0.5 * alpha * alpha / (spread * spread * mix(2.0 * lambert * facing + 1e-3, lambert + facing, alpha));
    var light = (diffuse + reflectance * highlight) * KEY_LIGHT * (lambert * key);

    let grazing = 1.0 - facing;
    let fresnel = grazing * grazing * grazing * grazing * (1.0 - roughness) * (1.0 - roughness);
    let mirrored = environment(reflect(-toward_eye, normal), roughness);
    let rim = saturate(0.35 * normal.y - 0.9 * dot(normal.xz, view.key.xz) + 0.1);
    let ambient = mix(GROUND, CEILING, 0.6 + 0.4 * normal.y) + RIM_LIGHT * rim;
    // With no map of the sky, the key light's shadow stands in for part of it.
    let shelter = select(0.72 + 0.28 * key, open, HAS_SKY_SHADOW);
    light += (diffuse * ambient + mix(reflectance, vec3f(1.0), fresnel) * mirrored) * shelter;

    let to_flash = view.flash.xyz - surface.position;
    let far = 1.0 + dot(to_flash, to_flash) * view.flash.w;
    light += (colour.rgb + 0.03) * view.flash_colour.rgb * (saturate(0.4 + dot(normal, to_flash) * 6.0) / (far * far));

    let from_middle = surface.position.xz - view.pool.xz;
    let outside = dot(from_middle, from_middle) * view.pool.w;
    let pool = max(1.0 / (1.0 + outside * outside), saturate(solid.finish.z));
    let shown = displayed((light * mix(0.5, 1.0, pool) + colour.rgb * solid.finish.z) * view.backdrop.w);
    let opacity = select(colour.a, mix(colour.a, 1.0, 0.6 * fresnel), COVER == GLASS);
    return vec4f(mix(view.backdrop.rgb, shown, saturate(pool * 1.6)), 1.0) * opacity;
}

struct Flat {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec4f,
    @location(1) uv: vec2f,
}

@vertex
fn flat_vertex(@location(0) clip: vec4f, @location(1) colour: vec4f, @location(2) uv: vec2f) -> Flat {
    return Flat(clip, colour, uv);
}

@fragment
fn flat_fragment(flat: Flat) -> @location(0) vec4f {
    if !HAS_MAP {
        return flat.colour;
    }
    let texel = textureSample(map, tiling, flat.uv);
    return flat.colour * vec4f(texel.rgb, 1.0) * texel.a;
}
