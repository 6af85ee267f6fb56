export default {
  base: './',
  // Pixi fetches its SVGs, and is large.
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
};
