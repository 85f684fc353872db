//! Filters, and the arena's echo.

use schemars::JsonSchema;
use serde::Deserialize;

use super::units::{CEILING, RATE};

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Pass {
    Low,
    #[default]
    Band,
    High,
}

/// Runs a process with a memory over a signal, which gives it each frame's number and value. A loop is run
/// through first, so that its start remembers its end.
pub(super) fn run(signal: &mut [f64], loops: bool, mut process: impl FnMut(usize, f64) -> f64) {
    let laps = if loops { (2.0 * RATE / signal.len() as f64).ceil() as usize } else { 0 };
    for (frame, &value) in (0..laps).flat_map(|_| signal.iter().enumerate()) {
        process(frame, value);
    }
    signal.iter_mut().enumerate().for_each(|(frame, value)| *value = process(frame, *value));
}

/// Simper's state-variable filter, which stays stable while its frequency moves.
pub(super) fn apply(signal: &mut [f64], loops: bool, pass: Pass, q: f64, hertz: impl Fn(usize) -> f64) {
    let (mut first, mut second) = (0.0, 0.0);
    run(signal, loops, |frame, input| {
        let gain = libm::tan(std::f64::consts::PI * hertz(frame).clamp(10.0, CEILING) / RATE);
        let band = (first + gain * (input - second)) / (1.0 + gain * (gain + 1.0 / q));
        let low = second + gain * band;
        (first, second) = (2.0 * band - first, 2.0 * low - second);
        match pass {
            Pass::Low => low,
            Pass::Band => band / q,
            Pass::High => input - band / q - low,
        }
    });
}

/// A feedback delay network: eight echoes that mix with each other, and lose their treble as they go.
pub(super) fn add_room(signal: &mut [f64], amount: f64, loops: bool) {
    const DELAYS: [usize; 8] = [601, 887, 1153, 1429, 1783, 2099, 2477, 2851];
    /// The seconds that it takes to fall by 60 dB.
    const RING: f64 = 0.8;
    if amount == 0.0 {
        return;
    }
    let losses = DELAYS.map(|delay| libm::exp10(-3.0 * delay as f64 / RATE / RING));
    let (mut lines, mut dull, mut time) = (DELAYS.map(|delay| vec![0.0; delay]), [0.0; 8], 0);
    run(signal, loops, |_, input| {
        for line in 0..8 {
            dull[line] += 0.55 * (lines[line][time % DELAYS[line]] * losses[line] - dull[line]);
        }
        let mean = dull.iter().sum::<f64>() / 4.0;
        (0..8).for_each(|line| lines[line][time % DELAYS[line]] = input + dull[(line + 3) % 8] - mean);
        time += 1;
        input + amount * 0.25 * dull.chunks(2).map(|pair| pair[0] - pair[1]).sum::<f64>()
    });
}
