import hit from 'fanfare/packs/juice/hit';
import { createThreeStage } from 'fanfare/three';
import * as THREE from 'three';

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setPixelRatio(devicePixelRatio);
renderer.setSize(960, 540);
document.querySelector('main')!.append(renderer.domElement);

const camera = new THREE.PerspectiveCamera(40, 960 / 540);
camera.position.set(0, 2.5, 10);
camera.lookAt(0, 1.4, 0);
const solid = (shape: THREE.BufferGeometry, color: number): THREE.Mesh =>
  new THREE.Mesh(shape, new THREE.MeshLambertMaterial({ color }));
const eye = (x: number): THREE.Mesh =>
  solid(new THREE.CapsuleGeometry(0.09, 0.14).translate(x, 0.1, 0.92), 0x14301f);
const slime = solid(new THREE.SphereGeometry().scale(1.1, 0.85, 1), 0x6fd46a).add(
  eye(-0.3),
  eye(0.3),
);
const ground = solid(new THREE.CylinderGeometry(4, 3.6, 0.5, 48).translate(0, -0.25, 0), 0x2c5a5e);
const moon = new THREE.DirectionalLight(0xfff4d6, 2).translateX(2).translateZ(2);
const scene = new THREE.Scene().add(
  slime,
  ground,
  moon,
  new THREE.HemisphereLight(0xb9c0ff, 0x223344, 1.5),
);
scene.background = new THREE.Color(0x23214a);

// A hit stop holds this bounce, as it shortens `delta`.
let time = 0;
function update(delta: number): void {
  slime.position.y = 0.8 + 0.4 * Math.abs(Math.sin((time += delta) / 300));
}

const stage = await createThreeStage(renderer, hit);
stage.bind('slime', slime);
renderer.setAnimationLoop((now) => {
  update(stage.tick(now));
  stage.render(scene, camera);
});
renderer.domElement.onclick = () =>
  stage.send('hit', { target: 'slime', amount: 12, ...stage.locate(slime) });
