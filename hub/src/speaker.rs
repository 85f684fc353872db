//! The sound device. It is opened when it is first needed, and without one nothing is heard.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::Vec2;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use pitcrew_capture::sound::RATE;

use crate::work::{Task, Workers};

/// A stream that has run dry starts again behind this many seconds of silence, and never lags by more than `MOST_LAG`.
const CUSHION: f64 = 0.06;
const MOST_LAG: f64 = 0.4;

type Queue = Arc<Mutex<VecDeque<Vec2>>>;

pub struct Speaker {
    pub is_muted: bool,
    /// Left and right, at the mixer's rate.
    queue: Queue,
    workers: Workers,
    /// Its result is never taken. It only keeps the device open.
    device: Option<Task<Device<f32>>>,
}

impl Speaker {
    pub fn new(workers: Workers, is_muted: bool) -> Self {
        Self { is_muted, queue: Queue::default(), workers, device: None }
    }

    /// In place of whatever is playing.
    pub fn play(&mut self, mono: &[f32]) {
        self.stop();
        self.open().into_iter().for_each(|mut queue| queue.extend(mono.iter().copied().map(Vec2::splat)));
    }

    /// After whatever is playing.
    pub fn stream(&mut self, block: Vec<Vec2>) {
        let Some(mut queue) = self.open() else { return };
        let [cushion, most] = [CUSHION, MOST_LAG].map(|seconds| (seconds * f64::from(RATE)) as usize);
        if queue.is_empty() || queue.len() > most {
            *queue = vec![Vec2::ZERO; cushion].into();
        }
        queue.extend(block);
    }

    pub fn stop(&mut self) {
        lock(&self.queue).clear();
    }

    fn open(&mut self) -> Option<MutexGuard<'_, VecDeque<Vec2>>> {
        if !self.is_muted && self.device.is_none() {
            let queue = self.queue.clone();
            self.device = Some(self.workers.start_alone(|_| Ok(device(queue)?)));
        }
        (!self.is_muted).then(|| lock(&self.queue))
    }
}

fn lock(queue: &Queue) -> MutexGuard<'_, VecDeque<Vec2>> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

fn device(queue: Queue) -> maudio::MaResult<Device<f32>> {
    const { assert!(RATE == 48_000) };
    // ALSA and JACK print screenfuls of errors when they have no card or no server.
    let alsa = std::fs::read_dir("/dev/snd")
        .is_ok_and(|nodes| nodes.flatten().any(|it| it.file_name().to_string_lossy().starts_with("pcm")));
    let backends = [Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio]
        .into_iter()
        .chain(alsa.then_some(Backend::Alsa));
    let context = ContextBuilder::new().preferred_backends(backends).build()?;
    let mut builder = DeviceBuilder::playback().f32();
    let builder = builder.context(&context).playback_channels(2).sample_rate(SampleRate::Sr48000);
    let mut device = builder.with_callback(move |_, out| {
        let mut queue = lock(&queue);
        for both in out.as_chunks_mut().0.iter_mut() {
            *both = queue.pop_front().unwrap_or_default().to_array();
        }
    })?;
    device.device_start()?;
    Ok(device)
}
