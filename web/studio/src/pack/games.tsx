/** The live link: the games that follow this pack, and the facts that they have sent. */

import { BookmarkPlus, Play } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';

import { get, post } from '../data/api.js';
import type { GameSummary, SentFact, Standing } from '../data/wire.js';
import { workspace } from '../data/workspace.js';
import { complain } from '../state/notice.js';
import { linkTo } from '../state/route.js';
import { openPack, packId } from '../state/session.js';
import { Button, Icon } from '../ui/controls.js';
import { askFileName, Section } from './controls.js';

const USUAL_PORT = '4747';

export function GamesPage(): JSX.Element {
  const games = (workspace.value?.games ?? []).filter(
    ({ pack, standing }) => pack === packId.value && standing !== 'refused',
  );
  const port = location.port === USUAL_PORT ? undefined : location.port;
  return (
    <article class="pack-page">
      <div class="page-heading">
        <h2>Live link</h2>
      </div>
      <p class="hint">
        A game in development reloads this pack on each save, and the facts that it sends are listed
        here.
      </p>
      {games.toReversed().map((game) => (
        <Game key={game.code} game={game} />
      ))}
      <Section heading="On the web">
        <pre>
          {`import { linkToStudio } from 'fanfare/link';\nlinkToStudio(stage${port ? `, { port: ${port} }` : ''});`}
        </pre>
      </Section>
      <Section heading="In Bevy">
        <pre>{`app.add_plugins(StudioLink${port ? ` { port: ${port} }` : '::default()'});`}</pre>
      </Section>
    </article>
  );
}

function Game({ game }: { game: GameSummary }): JSX.Element {
  const { code, origin, standing, sent } = game;
  const [facts, setFacts] = useState<SentFact[]>([]);
  useEffect(() => {
    let isCurrent = true;
    get<SentFact[]>(`api/games/${code}`).then((all) => isCurrent && setFacts(all), complain);
    return () => (isCurrent = false);
  }, [code, sent]);
  const decide = (choice: Standing) => () => post(`api/games/${code}`, choice).catch(complain);
  const heading = `${origin ?? 'A native game'} · ${code}`;
  if (standing === 'asking') {
    const buttons = [
      <Button key="no" label="Refuse" onClick={decide('refused')} />,
      <Button key="yes" look="primary" label="Allow" onClick={decide('allowed')} />,
    ];
    return (
      <Section heading={heading} action={buttons}>
        <p class="callout">
          It asks to read this pack. Allow it if your game’s console or log shows the code {code}.
        </p>
      </Section>
    );
  }
  return (
    <Section
      heading={heading}
      about={facts.length > 0 ? undefined : 'It has sent no fact yet.'}
      action={<Button label="Unlink" onClick={decide('refused')} />}
    >
      <ol class="sent">
        {facts.map((fact) => (
          <Sent key={fact.number} fact={fact} />
        ))}
      </ol>
    </Section>
  );
}

function Sent({ fact: { number, kind, data } }: { fact: SentFact }): JSX.Element {
  const line = { do: 'fact', kind, data: data ?? {} };
  const entry = openPack.value?.entries.find(({ moment }) => moment?.fact === kind);
  const script = JSON.stringify({ at: 0, ...line });
  const keep = (button: HTMLElement): void =>
    askFileName(button, 'examples', `${kind}-${number}`, () => ({ input: [line] }));
  return (
    <li>
      <strong>{kind}</strong>
      <code class="quiet">{JSON.stringify(line.data)}</code>
      {entry && (
        <a
          class="button square"
          title="Replay"
          aria-label={`Replay ${kind} ${number}`}
          href={linkTo(packId.value, entry.name, { script })}
        >
          <Icon of={Play} />
        </a>
      )}
      <Button
        iconOnly
        icon={BookmarkPlus}
        tip="Keep as an example"
        label={`Keep ${kind} ${number} as an example`}
        onClick={keep}
      />
    </li>
  );
}
