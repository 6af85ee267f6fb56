import craft from 'fanfare/packs/craft';
import { useStage, useStageEvent } from 'fanfare/react';
import { type ReactNode, StrictMode, useState } from 'react';
import { createRoot } from 'react-dom/client';

function Smithy(): ReactNode {
  const { ref, stage } = useStage(craft);
  const forge = (): unknown => stage?.send('craft', { item: 'Bent Shiv', band: 'crude' });
  const [count, setCount] = useState(0);
  useStageEvent(stage, 'action', () => setCount(count + 1));
  return (
    <main ref={ref} className="smithy">
      <button onClick={forge} disabled={!stage}>
        Forge
      </button>
      <p>{count} collected</p>
    </main>
  );
}

createRoot(document.querySelector('#root')!).render(
  <StrictMode>
    <Smithy />
  </StrictMode>,
);
