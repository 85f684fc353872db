// Shading is GGX with Hammon's visibility term and Karis's fit for the environment, and the brightest channel is
// mapped by Narkowicz's fit to ACES. The environment is a formula, which a software adapter finds cheaper than a cube map.

// `Cover` in asset.rs.
override ALPHA_MODE: u32 = 0;
const DECAL = 1u;
const GLASS = 2u;
const SHADOWS = 3u;

override HAS_MAP: bool = false;
override HAS_RELIEF: bool = false;
override HAS_SHADOW: bool = false;
override HAS_SOFT_SHADOW: bool = false;
override HAS_SKY_SHADOW: bool = false;
override CASTS_SHADOW: bool = false;
// Alpha is for post/mod.rs: an opaque solid writes how blurred it is, and a glow how sharp.
override IS_FINISHED: bool = false;
override IS_GLOW: bool = false;

struct View {
    clip_from_world: mat4x4f,
    key_from_world: mat4x4f,
    sky_from_world: mat4x4f,
    // A point, or a direction if w is zero.
    eye: vec4f,
    // Toward each light, and the width of a texel of its shadow map in metres.
    key: vec4f,
    sky: vec4f,
    // In x, one over the square of the radius of the pool of light.
    pool: vec4f,
    // sRGB, and the exposure.
    backdrop: vec4f,
    // A centre, and one over the square of a radius.
    flash: vec4f,
    flash_colour: vec4f,
    // The middle of its floor, and one over the size of what is on show.
    stage: vec4f,
    // The distance that is in focus, how far the rest is out of it, and this pass's point of the unit disc.
    lens: vec4f,
}

struct Solid {
    world_from_mesh: mat4x4f,
    colour: vec4f,
    // Metallic, roughness, glow, and what multiplies the relief's blue.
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

const KEY_LIGHT = vec3f(1.0, 0.94, 0.85) * 1.0;
const RIM_LIGHT = vec3f(0.55, 0.7, 1.0) * 0.4;
const CEILING = vec3f(0.17, 0.19, 0.24);
const GROUND = vec3f(0.1, 0.1, 0.11);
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

fn placed(in_mesh: vec3f, facing: vec3f, uv: vec2f) -> Surface {
    let position = (solid.world_from_mesh * vec4f(in_mesh, 1.0)).xyz;
    let normal = normalize((solid.world_from_mesh * vec4f(facing, 0.0)).xyz);
    var drawn = position;
    if ALPHA_MODE == DECAL {
        drawn += 0.001 * (view.eye.xyz - position * view.eye.w);
    }
    let in_key = in_map(view.key_from_world, view.key, position, normal);
    return Surface(view.clip_from_world * vec4f(drawn, 1.0), position, normal, uv, in_key);
}

@vertex
fn solid_vertex(@location(0) in_mesh: vec3f, @location(1) facing: vec3f, @location(2) uv: vec2f) -> Surface {
    return placed(in_mesh, facing, uv);
}

fn lit(depths: texture_depth_2d, at: vec3f, is_soft: bool) -> f32 {
    // Scenery can cross the map's edge, and would then shade all that lies beyond it.
    let depth = select(min(at.z, 1.0), -1.0, any(abs(at.xy - 0.5) > vec2f(0.5)));
    if !HAS_SHADOW {
        return 1.0;
    }
    if !is_soft {
        return textureSampleCompareLevel(depths, comparing, at.xy, depth);
    }
    let texel = select(1.5, 1.0, CASTS_SHADOW) / vec2f(textureDimensions(depths));
    return (textureSampleCompareLevel(depths, comparing, at.xy + vec2f(1.0, 0.27) * texel, depth)
        + textureSampleCompareLevel(depths, comparing, at.xy + vec2f(-0.73, 0.73) * texel, depth)
        + textureSampleCompareLevel(depths, comparing, at.xy + vec2f(-0.27, -1.0) * texel, depth)) / 3.0;
}

// Each pass's shadow has a hard outline, and together they would make bands. So a surface that cannot shade itself takes
// its light from a spiral, which is turned from pixel to pixel. `radius` is a share of the map.
fn lit_widely(depths: texture_depth_2d, at: vec3f, pixel: vec2f, radius: f32) -> f32 {
    let start = 6.283 * fract(52.983 * fract(dot(pixel, vec2f(0.06711, 0.00584))) + 7.0 * view.sky.x);
    var way = vec2f(cos(start), sin(start));
    var light = 0.0;
    for (var tap = 0.5; tap < 4.0; tap += 1.0) {
        // It is lifted by as much as a level floor can slope under the light.
        light += lit(depths, at + vec3f(way, -0.3) * (radius * sqrt(tap / 4.0)), false) / 4.0;
        way = mat2x2f(-0.737, 0.675, -0.675, -0.737) * way;
    }
    return light;
}

fn key_light(surface: Surface) -> f32 {
    if HAS_SKY_SHADOW && !CASTS_SHADOW {
        return lit_widely(key_depths, surface.in_key, surface.clip.xy, 0.011);
    }
    return lit(key_depths, surface.in_key, HAS_SKY_SHADOW);
}

// How much of the sky a point sees, on the mean of all passes.
fn openness(surface: Surface, normal: vec3f) -> f32 {
    if !HAS_SKY_SHADOW {
        return 1.0;
    }
    let at = in_map(view.sky_from_world, view.sky, surface.position, normal);
    var light: f32;
    if CASTS_SHADOW {
        light = lit(sky_depths, at, true);
    } else {
        light = lit_widely(sky_depths, at, surface.clip.xy, 0.05);
    }
    return 1.0 - 0.92 * (1.0 - light) * saturate(3.0 * dot(normal, view.sky.xyz));
}

// A shadow with no floor under it. It fades out before the picture's edge can cut it.
fn bare_shadow(surface: Surface, normal: vec3f) -> f32 {
    let key = lit_widely(key_depths, surface.in_key, surface.clip.xy, 0.016);
    let light = select(key, mix(key, openness(surface, normal), 0.55), HAS_SKY_SHADOW);
    let clip = view.clip_from_world * vec4f(surface.position, 1.0);
    let inside = smoothstep(vec2f(0.0), vec2f(0.25), 1.0 - abs(clip.xy / clip.w));
    return pow(saturate(1.0 - light), 1.5) * inside.x * inside.y;
}

// A dim ceiling with a ring of four lamps, and a dark floor that has their sheen, all blurred by roughness.
// `height` is above that floor, in sizes of the subject, whose own shadow darkens what is reflected low down.
fn environment(toward: vec3f, roughness: f32, height: f32) -> vec3f {
    let blur = 1.0 / (0.2 + 1.5 * roughness * roughness);
    let ring = saturate(1.0 - abs(abs(toward.y) - 0.42) * blur);
    let diagonal = toward.x * toward.z;
    let lamps = mix(saturate(7.0 * diagonal * diagonal), 0.45, roughness * roughness) * ring * ring * blur * 0.2;
    let floor = (GROUND + 0.4 * LAMPS * lamps) * min(0.25 + 5.0 * height, 1.3);
    return mix(floor, CEILING + LAMPS * lamps, saturate(0.4 + toward.y * blur));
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

fn ambient(normal: vec3f) -> vec3f {
    let rim = saturate(0.35 * normal.y - 0.9 * dot(normal.xz, view.key.xz) + 0.1);
    return mix(GROUND, CEILING, 0.6 + 0.4 * normal.y) + RIM_LIGHT * rim;
}

// The share of the flash's light that gets to the end of a line from it.
fn flash_falloff(line: vec3f) -> f32 {
    let far = 1.0 + dot(line, line) * view.flash.w;
    return 1.0 / (far * far);
}

// What is shown, once the light has fallen off from the middle of the stage and the tones are mapped.
fn displayed(reflected: vec3f, colour: vec3f, position: vec3f) -> vec3f {
    let from_middle = position.xz - view.stage.xz;
    let outside = dot(from_middle, from_middle) * view.pool.x;
    let near = 1.0 / (1.0 + 3.0 * outside);
    let light = (reflected * (0.25 + 0.95 * near) + colour * solid.finish.z) * view.backdrop.w;
    // One gain for all three channels keeps the hue. Only what is far too bright goes toward white.
    let peak = max(max(light.r, light.g), light.b);
    let gain = (2.51 * peak + 0.03) / (peak * (2.43 * peak + 0.59) + 0.14);
    let mapped = saturate(mix(light, vec3f(peak), clamp(0.12 * peak - 0.2, 0.0, 0.8)) * gain);
    return mix(view.backdrop.rgb, sqrt(mapped) * 1.14 - mapped * 0.14, saturate(4.2 * near - 0.2 + solid.finish.z));
}

// `nearness` is one over the depth. All within a quarter of the focus's own is sharp.
fn written(colour: vec3f, opacity: f32, nearness: f32) -> vec4f {
    if IS_FINISHED {
        return vec4f(colour, 0.502 + 0.498 * view.lens.y * saturate(3.2 * abs(1.0 - view.lens.x * nearness) - 0.7));
    }
    return vec4f(colour, 1.0) * opacity;
}

@fragment
fn solid_fragment(surface: Surface) -> @location(0) vec4f {
    var normal = normalize(surface.normal);
    if ALPHA_MODE == SHADOWS {
        return vec4f(0.0, 0.0, 0.0, solid.colour.a * bare_shadow(surface, normal));
    }
    let key = key_light(surface);
    let open = openness(surface, normal);
    let toward_eye = normalize(view.eye.xyz - surface.position * view.eye.w);

    var colour = solid.colour;
    var metallic = solid.finish.x;
    var roughness = solid.finish.y;
    let sharpening = select(-0.4, -1.2, HAS_SKY_SHADOW);
    if HAS_MAP {
        let texel = textureSampleBias(map, tiling, surface.uv, sharpening);
        colour *= vec4f(decoded(texel.rgb), select(1.0, texel.a, ALPHA_MODE == DECAL));
        roughness *= select(texel.a, 1.0, ALPHA_MODE == DECAL);
    }
    if HAS_RELIEF {
        let texel = textureSampleBias(relief, tiling, surface.uv, sharpening);
        normal = bumped(surface, normal, 2.0 * texel.xy - 1.0);
        metallic = texel.b * solid.finish.w;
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
    // The hall is not infinitely far, so what a flat face reflects changes across it.
    let offset = (surface.position - view.stage.xyz) * view.stage.w;
    let parallax = offset * inverseSqrt(1.0 + 4.0 * dot(offset, offset)) * metallic;
    let mirrored = environment(normalize(reflect(-toward_eye, normal) + parallax), roughness, offset.y);
    // With no map of the sky, the key light's shadow stands in for part of it.
    let shelter = select(0.72 + 0.28 * key, open, HAS_SKY_SHADOW);
    light += (diffuse * ambient(normal) + mix(reflectance, vec3f(1.0), fresnel) * mirrored) * shelter;

    let to_flash = view.flash.xyz - surface.position;
    let flash = saturate(0.4 + dot(normal, to_flash) * 6.0) * flash_falloff(to_flash);
    light += (colour.rgb + 0.03) * view.flash_colour.rgb * flash;

    let opacity = select(colour.a, mix(colour.a, 1.0, 0.6 * fresnel), ALPHA_MODE == GLASS);
    return written(displayed(light, colour.rgb, surface.position), opacity, surface.clip.w);
}

struct Matte {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) uv: vec2f,
    @location(2) in_key: vec3f,
    @location(3) @interpolate(flat, either) ambient: vec3f,
    @location(4) @interpolate(flat, either) lambert: f32,
}

@vertex
fn matte_vertex(@location(0) in_mesh: vec3f, @location(1) facing: vec3f, @location(2) uv: vec2f) -> Matte {
    let surface = placed(in_mesh, facing, uv);
    let lambert = saturate(dot(surface.normal, view.key.xyz));
    return Matte(surface.clip, surface.position, uv, surface.in_key, ambient(surface.normal), lambert);
}

@fragment
fn matte_fragment(matte: Matte) -> @location(0) vec4f {
    var colour = solid.colour;
    if HAS_MAP {
        let texel = textureSampleBias(map, tiling, matte.uv, -0.4);
        colour *= vec4f(decoded(texel.rgb), select(1.0, texel.a, ALPHA_MODE == DECAL));
    }
    let flash = view.flash_colour.rgb * flash_falloff(view.flash.xyz - matte.position);
    let falling = matte.ambient + KEY_LIGHT * (matte.lambert * lit(key_depths, matte.in_key, HAS_SOFT_SHADOW)) + flash;
    // The constant stands in for the sheen.
    return written(displayed((colour.rgb + 0.016) * falling, colour.rgb, matte.position), colour.a, matte.clip.w);
}

struct Mirrored {
    @builtin(position) @invariant clip: vec4f,
    // Where it is seen on the floor, and how high it is in sizes of the subject.
    @location(0) spot: vec4f,
    @location(1) uv: vec2f,
    @location(2) light: vec3f,
}

// It is seen where its mirror image is, but its depth is pressed into a film on the floor. So what stands there hides it,
// and it still hides itself.
@vertex
fn reflection_vertex(@location(0) in_mesh: vec3f, @location(1) facing: vec3f, @location(2) uv: vec2f) -> Mirrored {
    let surface = placed(in_mesh, facing, uv);
    let height = max(surface.position.y - view.stage.y, 0.0);
    let image = surface.position + height * vec3f(0.16 * view.lens.z, -2.0, 0.16 * view.lens.w);
    let spot = mix(image, view.eye.xyz, height / (height + max(view.eye.y - view.stage.y, 1e-4)));
    let clip = view.clip_from_world * vec4f(image, 1.0);
    let on_floor = view.clip_from_world * vec4f(spot, 1.0);
    let depth = mix(on_floor.z / on_floor.w, clip.z / clip.w, 0.01) - 6e-5;
    let flash = view.flash_colour.rgb * flash_falloff(view.flash.xyz - surface.position);
    let light = ambient(surface.normal) + KEY_LIGHT * (0.15 + saturate(dot(surface.normal, view.key.xyz))) + flash;
    return Mirrored(vec4f(clip.xy, depth * clip.w, clip.w), vec4f(spot, height * view.stage.w), uv, light);
}

@fragment
fn unseen_fragment() -> @location(0) vec4f {
    return vec4f(0.0);
}

@fragment
fn reflection_fragment(mirrored: Mirrored) -> @location(0) vec4f {
    var colour = solid.colour.rgb;
    if HAS_MAP {
        colour *= decoded(textureSampleBias(map, tiling, mirrored.uv, 1.0).rgb);
    }
    let fading = saturate(1.0 - 3.0 * mirrored.spot.w);
    let grazing = 1.0 - normalize(view.eye.xyz - mirrored.spot.xyz).y;
    return vec4f(displayed(colour * mirrored.light, colour, mirrored.spot.xyz), 1.0) * (0.42 * grazing * fading * fading);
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
    let colour = flat.colour * vec4f(texel.rgb, 1.0) * texel.a;
    return vec4f(colour.rgb, select(colour.a, max(1.0 - 1.5 * colour.r, 0.502), IS_GLOW));
}
