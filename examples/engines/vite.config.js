const pages = ['index', 'pixi', 'phaser', 'three', 'react'];

export default {
  base: './',
  // Phaser fetches its SVGs, and is large.
  build: {
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { input: pages.map((page) => `${import.meta.dirname}/${page}.html`) },
  },
};
