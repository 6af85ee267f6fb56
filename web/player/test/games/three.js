import * as THREE from 'three';

import { createThreeStage } from '/dist/three.js';

export async function start(parent, pack, options) {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(480, 270);
  parent.append(renderer.domElement);
  const square = (side, color, x) => {
    const material = new THREE.MeshBasicMaterial({ color });
    return new THREE.Mesh(new THREE.PlaneGeometry(side, side), material).translateX(x);
  };
  // At z = 0 a unit is a pixel. The middle of the screen is at y = -55, as y runs upward.
  const camera = new THREE.PerspectiveCamera(90, 480 / 270, 1, 1000);
  camera.position.set(340, -55, 135);
  const slime = square(40, 0x0000ff, 220).translateY(-55);
  const scene = new THREE.Scene().add(slime);
  scene.background = new THREE.Color(0x202020);
  const panel = new THREE.Scene().add(square(80, 0x00ff00, 120));
  const flat = new THREE.OrthographicCamera(-240, 240, 135, -135, -1, 1);
  const hud = () => {
    renderer.autoClear = false;
    renderer.render(panel, flat);
    renderer.autoClear = true;
  };
  const stage = await createThreeStage(renderer, pack, options);

  const [clock, own] = [{ logic: 0 }, slime.material];
  return {
    stage,
    slime,
    clock,
    canvas: renderer.domElement,
    frame(time) {
      clock.logic += stage.tick(time);
      stage.render(scene, camera, { hud });
    },
    pose: () => [
      ...slime.position,
      ...slime.scale,
      slime.material === own,
      ...camera.projectionMatrix.elements,
    ],
    end: () => stage.destroy(),
  };
}
