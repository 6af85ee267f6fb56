export default {
  root: 'pages',
  // The server reads one flat folder, and its security policy allows no inline font or script.
  build: { outDir: '../dist', emptyOutDir: true, assetsDir: '', assetsInlineLimit: 0 },
};
