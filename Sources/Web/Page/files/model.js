import { Track, clamp } from "./track.js";

/** @typedef {import("./protocol.js").Line["options"]} Options */
/** @typedef {{level: number, isMuted: boolean}} Setting */

/** The keys of a `defined` event that say how the slider stands, and not what it is. */
const STATE_KEYS = [
  "position", "editing", "seq", "muted", "restore", "target", "mark", "holder", "target-restore", "output", "fault",
  "carried",
];

/** One slider: what the daemon last said of it, under what this page has asked for and not had answered. */
export class Slider {
  /**
   * Replaced only when it differs, so that whoever draws can compare it.
   * @type {Options}
   */
  definition = {};
  track = new Track({});
  /**
   * The slider that is paired below this one.
   * @type {Slider | undefined}
   */
  lower;
  /**
   * The drag or held button of this page that is under way.
   * @type {import("./edits.js").Edit | undefined}
   */
  edit;
  /** The level with all of its digits. */
  exactLevel = "0";
  /**
   * Where a fade is going.
   * @type {number | undefined}
   */
  target;
  /** @type {string | undefined} */
  holder;
  /**
   * What a device gets from it, if it is under a master.
   * @type {number | undefined}
   */
  output;
  /**
   * What is wrong with its device.
   * @type {string | undefined}
   */
  fault;
  /**
   * How it will stand once any fade is over.
   * @type {Setting}
   */
  goal = { level: 0, isMuted: false };

  #daemon;
  #isMuted = false;
  #isEditing = false;
  #sequence = 0;
  /** The position at which the fade was first heard of. */
  #fadeStart = 0;
  /** This page's edits whose end has no answer yet. Until then, `editing` is its own echo. */
  #ownEdits = 0;
  /** @type {Setting | undefined} */
  #expected;

  /** @param {typeof import("./daemon.js").daemon} daemon @param {string} name */
  constructor(daemon, name) {
    this.#daemon = daemon;
    this.name = name;
  }

  get label() {
    return this.definition.label ?? (this.name.slice(this.name.lastIndexOf("/") + 1) || this.name);
  }

  /** @returns {Slider | undefined} */
  get upper() {
    return this.#daemon.sliders.get(this.definition.below ?? "");
  }

  /** @returns {Slider | undefined} */
  get master() {
    return this.#daemon.sliders.get(this.definition.master ?? "");
  }

  /** The part of its name before the last `/`. */
  get group() {
    return this.name.slice(0, Math.max(this.name.lastIndexOf("/"), 0));
  }

  get order() {
    return Number(this.definition.order ?? Infinity);
  }

  get isUpright() {
    return this.definition.direction === "top-to-bottom" || this.definition.direction === "bottom-to-top";
  }

  /** Whether muting means something here, or someone has said that it does. */
  get hasMute() {
    return this.track.startsAtNothing || this.shown.isMuted || this.definition.unmute !== undefined;
  }

  /** How much of the track a fade has covered, and has to cover in all. */
  get fadeProgress() {
    if (this.target === undefined) return { covered: 0, distance: 0 };
    const away = (/** @type {number} */ value) => Math.abs(this.track.position(value) - this.#fadeStart);
    return { covered: away(Number(this.exactLevel)), distance: away(this.target) };
  }

  /** @returns {Setting} */
  get shown() {
    return this.#expected ?? { level: Number(this.exactLevel), isMuted: this.#isMuted };
  }

  /** The value under the thumb, from which a drag starts. Muting parks it, unless a drag would move the level. */
  get thumbValue() {
    return this.shown.isMuted && this.#unmute === "any" ? this.track.min : this.shown.level;
  }

  get isHeldElsewhere() {
    return this.#isEditing && this.#ownEdits === 0 && this.#daemon.status === "live";
  }

  get #unmute() {
    return this.definition.unmute ?? "any";
  }

  /** @param {string} value @param {Options} options */
  define(value, options) {
    const definition = Object.fromEntries(Object.entries(options).filter(([key]) => !STATE_KEYS.includes(key)));
    if (JSON.stringify(definition) !== JSON.stringify(this.definition)) {
      this.definition = definition;
      this.track = new Track(definition);
    }
    this.holder = options.holder;
    this.hear(value, options);
  }

  /** @param {string} value @param {Options} options */
  hear(value, { restore, muted, target, editing, seq, output, fault, "target-restore": targetRestore }) {
    if (optionalNumber(target) !== this.target) this.#fadeStart = this.track.position(Number(value));
    this.exactLevel = restore ?? value;
    this.target = optionalNumber(target);
    this.output = optionalNumber(output);
    this.fault = fault;
    this.#isMuted = muted === "true";
    const endsMuted = this.#isMuted || targetRestore !== undefined;
    this.goal = { level: Number(targetRestore ?? target ?? this.exactLevel), isMuted: endsMuted };
    this.#isEditing = editing === "true";
    this.#sequence = Number(seq);
    this.#changed();
  }

  /** @param {string | undefined} fault */
  hearFault(fault) {
    this.fault = fault;
    this.#changed();
  }

  /** @param {boolean} isEditing @param {string | undefined} holder */
  hearEditing(isEditing, holder) {
    this.#isEditing = isEditing;
    this.holder = holder;
    if (!isEditing) this.edit?.hearEnd();
    this.#changed();
  }

  /**
   * Sends a request about this slider.
   * @param {string} command @param {string | number} rest
   */
  async request(command, rest = "") {
    const { words, options } = await this.#daemon.request(`${command} ${this.name} ${rest}`.trimEnd());
    // Events come before the reply, unless the page has fallen so far behind that the daemon skips them.
    if (Number(options.seq) > this.#sequence) this.hear(words[2], options);
  }

  /**
   * Goes to a stop, and shows it at once.
   * @param {number} stop
   */
  set(stop) {
    this.expect(this.outcomeAt(stop));
    return this.#settle(this.request("set", stop));
  }

  /**
   * What the daemon will make of a write to a stop.
   * @param {number} stop @returns {Setting}
   */
  outcomeAt(stop) {
    const { shown, track, lower, upper } = this;
    if (shown.isMuted && this.#unmute === "any" && stop === track.min) return shown;
    const least = lower ? track.snap(lower.shown.level + Number(lower.definition.gap ?? 0)) : track.floor;
    const most = upper ? track.snap(upper.shown.level - Number(this.definition.gap ?? 0)) : track.ceiling;
    const level = clamp(stop, least, most);
    const unmutes = this.#unmute === "any" || (this.#unmute === "up" && level > shown.level);
    return { level, isMuted: shown.isMuted && !unmutes };
  }

  /**
   * Shows a setting ahead of the daemon, whose older events then cannot pull the thumb back.
   * @param {Setting} setting
   */
  expect(setting) {
    this.#expected = { ...setting };
    this.#changed();
  }

  /** @param {import("./edits.js").Edit} edit */
  beginEdit(edit) {
    this.edit = edit;
    this.#ownEdits += 1;
    this.#changed();
  }

  /** @param {Promise<void>} ending The request that ends it. */
  async endEdit(ending) {
    this.edit = undefined;
    this.#changed();
    try {
      await this.#settle(ending);
    } finally {
      this.#ownEdits -= 1;
    }
  }

  /**
   * Shows the daemon's word again once it has answered, unless more is expected by then.
   * @param {Promise<void>} answer
   */
  async #settle(answer) {
    const expected = this.#expected;
    try {
      await answer;
    } finally {
      if (this.#expected === expected) this.#expected = undefined;
      this.#changed();
    }
  }

  #changed() {
    this.#daemon.announce(`slider:${this.name}`);
    this.#daemon.announce("change");
  }
}

/** @param {string | undefined} digits */
function optionalNumber(digits) {
  return digits === undefined ? undefined : Number(digits);
}
