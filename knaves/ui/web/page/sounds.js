// Every sound is made here from noise and tones, so there is no file to load.

/** @type {AudioContext | undefined} */
let audio;
/** @type {AudioBuffer | undefined} */
let hiss;

/**
 * Plays a source that swells for `attack` seconds and has died away after `length`.
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output The source, or the filter that it goes through.
 * @param {{at: number, length: number, volume: number, attack?: number}} shape
 */
function sound(source, output, { at, length, volume, attack = 0.003 }) {
  const { context } = source;
  const [start, level] = [context.currentTime + at, new GainNode(context, { gain: 0 })];
  level.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + attack);
  level.gain.exponentialRampToValueAtTime(0.001, start + length);
  output.connect(level).connect(context.destination);
  source.start(start);
  source.stop(start + length);
}

/**
 * Paper on cloth. Pitches are in hertz, and times in seconds.
 * @param {{pitch: number, endPitch?: number, at?: number, length: number, volume: number, attack?: number}} shape
 */
function rustle({ pitch, endPitch = pitch, at = 0, ...shape }) {
  if (!audio || !hiss) return;
  const source = new AudioBufferSourceNode(audio, { buffer: hiss });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: pitch, Q: 0.9 });
  filter.frequency.exponentialRampToValueAtTime(endPitch, audio.currentTime + at + shape.length);
  sound(source, source.connect(filter), { at, ...shape });
}

/** @param {{pitch: number, endPitch?: number, at?: number, length: number, volume: number, type?: OscillatorType}} shape */
function tone({ pitch, endPitch = pitch, at = 0, type = "sine", ...shape }) {
  if (!audio) return;
  const source = new OscillatorNode(audio, { frequency: pitch, type });
  source.frequency.setValueAtTime(pitch, audio.currentTime + at);
  source.frequency.exponentialRampToValueAtTime(endPitch, audio.currentTime + at + shape.length);
  sound(source, source, { at, ...shape });
}

/**
 * A tune on small bells.
 * @param {number[]} semitones Above the C above middle C.
 * @param {number} gap
 * @param {number} at
 */
function chime(semitones, gap, at) {
  semitones.forEach((semitone, place) => {
    const [pitch, length] = [523.25 * 2 ** (semitone / 12), place === semitones.length - 1 ? 0.7 : 0.35];
    tone({ pitch, at: at + gap * place, length, volume: 0.09, type: "triangle" });
    tone({ pitch: 3 * pitch, at: at + gap * place, length: length / 3, volume: 0.015 });
  });
}

const SOUNDS = {
  deal() {
    for (let card = 0; card < 8; card++)
      rustle({ pitch: 2600 + 250 * (card % 3), at: 0.06 * card, length: 0.05, volume: 0.22 });
  },
  play() {
    rustle({ pitch: 3200, endPitch: 1500, length: 0.07, volume: 0.14, attack: 0.03 });
    rustle({ pitch: 1100, at: 0.14, length: 0.06, volume: 0.5 });
  },
  draw: () => rustle({ pitch: 1500, endPitch: 4200, length: 0.16, volume: 0.22, attack: 0.07 }),
  sweep: () => rustle({ pitch: 2400, endPitch: 500, length: 0.34, volume: 0.24, attack: 0.1 }),
  knock() {
    for (const at of [0, 0.15]) {
      tone({ pitch: 260, endPitch: 110, at, length: 0.13, volume: 0.55 });
      rustle({ pitch: 750, at, length: 0.05, volume: 0.7 });
    }
  },
  speak: () => tone({ pitch: 480, endPitch: 620, length: 0.08, volume: 0.06 }),
  gain: () => chime([16, 21], 0.06, 0.3),
  loss: () => tone({ pitch: 330, endPitch: 190, at: 0.3, length: 0.35, volume: 0.13, type: "triangle" }),
  deal_over: () => chime([0, 4, 7], 0.1, 1.4),
  victory: () => chime([0, 4, 7, 12, 7, 12, 16], 0.12, 1.4),
  defeat: () => chime([2, -2, -5], 0.22, 1.4),
  refusal: () => tone({ pitch: 200, endPitch: 170, length: 0.14, volume: 0.14, type: "triangle" }),
  turn: () => chime([7, 12], 0.13, 0),
};

/** Browsers let a page make sound only once it has been touched, and Safari only if it starts within the touch. */
export function wakeAudio() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
  if (hiss) return;
  hiss = audio.createBuffer(1, audio.sampleRate / 2, audio.sampleRate);
  hiss.copyToChannel(
    Float32Array.from({ length: hiss.length }, () => 2 * Math.random() - 1),
    0,
  );
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (audio?.state === "running") SOUNDS[name]();
}
