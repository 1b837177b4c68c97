// Animations that can be hurried or skipped together. A board's painter keeps to the same rate.

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Motion {
  #rate = 1;
  /** @type {Set<Animation>} */
  #running = new Set();

  /** Sets the speed of all animations from now on: 1 is normal, and Infinity skips them. @param {number} rate */
  set rate(rate) {
    this.#rate = rate;
    for (const animation of this.#running) {
      if (rate === Infinity) animation.finish();
      else animation.updatePlaybackRate(rate);
    }
  }

  get rate() {
    return this.#rate;
  }

  /**
   * Plays keyframes, unless the user prefers reduced motion. The element is left as its styles have it.
   * @param {Element} target
   * @param {PropertyIndexedKeyframes} frames
   * @param {number} duration
   * @param {KeyframeEffectOptions} options
   */
  async play(target, frames, duration, options = {}) {
    if (reducedMotion.matches) return;
    await this.#run(new KeyframeEffect(target, frames, { duration, easing: "ease-out", fill: "both", ...options }));
  }

  /**
   * Adds an element to a parent, animates it, and removes it.
   * @param {Element} parent
   * @param {Element} effect
   * @param {PropertyIndexedKeyframes} frames
   * @param {number} duration
   * @param {KeyframeEffectOptions} options
   */
  async flash(parent, effect, frames, duration, options = {}) {
    parent.append(effect);
    await this.play(effect, frames, duration, options);
    effect.remove();
  }

  /** Leaves time to read something, with reduced motion too. @param {number} duration */
  wait(duration) {
    return this.#run(new KeyframeEffect(null, null, duration));
  }

  /** @param {KeyframeEffect} effect */
  async #run(effect) {
    if (this.#rate === Infinity || document.hidden) return;
    const animation = new Animation(effect);
    animation.playbackRate = this.#rate;
    animation.play();
    this.#running.add(animation);
    await animation.finished;
    this.#running.delete(animation);
    animation.cancel();
  }
}
