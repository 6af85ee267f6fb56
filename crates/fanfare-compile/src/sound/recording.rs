//! Decodes WAV, MP3, Ogg Vorbis and FLAC files to 16-bit PCM.

use std::io::{Cursor, ErrorKind};
use std::sync::Arc;

use fanfare_core::pack::sound::LONGEST;
use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::MediaSourceStream;

const RATES: std::ops::RangeInclusive<u32> = 4000..=192_000;
const CONVERT: &str = "export it again as WAV (PCM), MP3, Ogg Vorbis or FLAC";

#[derive(Default)]
pub struct Pcm {
    /// Interleaved and little-endian.
    pub bytes: Vec<u8>,
    pub rate: u32,
    pub stereo: bool,
}

/// A cause and its remedy.
type Fault = (String, &'static str);

impl Pcm {
    pub fn milliseconds(&self) -> f64 {
        let frames = self.bytes.len() / if self.stereo { 4 } else { 2 };
        frames as f64 * 1000.0 / f64::from(self.rate.max(1))
    }

    /// An MP3 starts late, and one with no LAME header does not say by how much. This drops the
    /// usual delay, as far as it is quiet.
    fn drop_mp3_delay(&mut self) {
        const USUAL_DELAY: usize = 576 + 529;
        let level = |sample: &[u8; 2]| i16::from_le_bytes(*sample).unsigned_abs();
        let samples = self.bytes.as_chunks().0;
        let quiet = samples.iter().map(level).max().unwrap_or(0) / 10;
        let channels = 1 + usize::from(self.stereo);
        let frames = samples.chunks(channels).take(USUAL_DELAY);
        let late = frames.take_while(|frame| frame.iter().all(|sample| level(sample) <= quiet));
        self.bytes
            .drain(..(2 * channels * late.count()).min(self.bytes.len()));
    }

    fn append(&mut self, samples: &[f32], rate: u32, channels: usize) -> Result<(), Fault> {
        if !(1..=2).contains(&channels) {
            return Err((
                format!("it has {channels} channels"),
                "mix it down to mono or stereo",
            ));
        }
        if !RATES.contains(&rate) {
            let remedy = "resample it to between 4 and 192 kHz";
            return Err((format!("its sample rate is {rate} Hz"), remedy));
        }
        if !self.bytes.is_empty() && (rate, channels == 2) != (self.rate, self.stereo) {
            return Err((
                "its sample rate or channels change part-way".into(),
                CONVERT,
            ));
        }
        (self.rate, self.stereo) = (rate, channels == 2);
        let narrow = |sample: &f32| ((sample * 32_768.0).round() as i16).to_le_bytes();
        self.bytes.extend(samples.iter().flat_map(narrow));
        if self.milliseconds() > LONGEST {
            let cause = format!("it is longer than the limit of {} s", LONGEST / 1000.0);
            return Err((cause, "trim it; music is for the game to play"));
        }
        Ok(())
    }
}

/// The format is told from the contents, whatever the file's extension.
pub fn decode(file: Arc<[u8]>) -> Result<Pcm, Fault> {
    // Some corrupt headers overflow symphonia's arithmetic.
    std::panic::catch_unwind(|| decode_packets(file))
        .unwrap_or_else(|_| Err(("the recording is damaged".into(), CONVERT)))
}

fn decode_packets(file: Arc<[u8]>) -> Result<Pcm, Fault> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(file)), Default::default());
    let mut format = symphonia::default::get_probe()
        .probe(&Hint::new(), stream, Default::default(), Default::default())
        .map_err(|_| {
            (
                "this is not a whole MP3, WAV, Ogg or FLAC file".to_owned(),
                CONVERT,
            )
        })?;
    let (track, delay, parameters) = format
        .default_track(TrackType::Audio)
        .and_then(|track| Some((track.id, track.delay, track.codec_params.as_ref()?.audio()?)))
        .ok_or_else(|| ("it holds no sound that can be read".to_owned(), CONVERT))?;
    let has_untold_delay = parameters.codec == CODEC_ID_MP3 && delay.unwrap_or(0) == 0;
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(parameters, &Default::default())
        .map_err(|_| {
            (
                "its codec is not PCM, MP3, Vorbis or FLAC".to_owned(),
                CONVERT,
            )
        })?;

    let damaged = |fault: Error| (format!("the recording is damaged: {fault}"), CONVERT);
    let mut pcm = Pcm::default();
    let mut samples: Vec<f32> = Vec::new();
    loop {
        let packet = match format.next_packet() {
            Ok(Some(packet)) if packet.track_id != track => continue,
            Ok(Some(packet)) => packet,
            Ok(None) => break,
            // Programs that write WAV to a pipe cannot go back and put the true length in.
            Err(Error::IoError(fault)) if fault.kind() == ErrorKind::UnexpectedEof => break,
            Err(fault) => return Err(damaged(fault)),
        };
        let decoded = decoder.decode(&packet).map_err(damaged)?;
        decoded.copy_to_vec_interleaved(&mut samples);
        pcm.append(&samples, decoded.spec().rate(), decoded.num_planes())?;
    }
    if has_untold_delay {
        pcm.drop_mp3_delay();
    }
    if pcm.bytes.is_empty() {
        return Err(("the recording is empty".into(), CONVERT));
    }
    Ok(pcm)
}
