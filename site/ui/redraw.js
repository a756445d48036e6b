/**
 * One edit changes several answers, and needs only one drawing.
 * @param {() => void} draw
 * @returns {() => void} asks for a drawing, as soon as the present work is done
 */
export function batched(draw) {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      draw();
    });
  };
}
