export default {
  base: './',
  // Phaser fetches its SVGs, and is large.
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 2000 },
};
