// A lesson on paper: all its words, and the picture at the end of each part.
import { Fragment, type JSX, useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Challenge, Episode, Question } from '../../../lib/lesson/index.ts';
import { wholeCommands } from '../../../lib/timeline/index.ts';
import type { Run } from '../../engine/engine.ts';
import { sideNames } from '../../figure/sides.ts';
import { adopt } from '../../figure/usePictures.ts';
import { emphasise } from '../../stage/compose.ts';
import { columnsFor, fitScene, roomFor, type Staged } from '../../stage/fit.ts';
import { Stage } from '../../stage/Stage.tsx';
import { showsStage, viewsDrawn } from '../../views/index.ts';
import { loadPictures } from '../../views/load.ts';
import { Afterwords, Overview } from './Overview.tsx';
import { Prose } from './Prose.tsx';
import type { Chapter } from './plan.ts';
import type { Printer } from './usePrinter.ts';

/** It fits A4 and US Letter, inside their usual margins. */
const PAGE = { width: 690, height: 420 };

interface Props {
  readonly run: Run;
  readonly chapters: readonly Chapter[];
  readonly titles: readonly string[] | undefined;
  readonly printer: Printer;
}

async function sidesAtEnd(run: Run, { views, first, last }: Chapter): Promise<Staged[]> {
  if (!showsStage(views)) return [];
  const pictures = await loadPictures(views);
  for (const [, { style }] of pictures) if (style) adopt(document, style);
  const runs = run.twin ? [run, run.twin] : [run];
  const size = { ...PAGE, width: PAGE.width / runs.length };
  const range = wholeCommands(run.outline, [first, last]);
  const request = { views: viewsDrawn(views), columns: columnsFor(size.width) };
  const sides = runs.map(async (own) =>
    (await own.snapshots([last], request)).map((snapshot) => {
      const room = roomFor([snapshot], pictures, own, range);
      return { run: own, range, pictures, snapshot, room, size };
    }),
  );
  return (await Promise.all(sides)).flat();
}

function useKeyPictures(run: Run, chapters: readonly Chapter[]): Staged[][] | undefined {
  const [pictures, setPictures] = useState<Staged[][]>();
  useEffect(() => {
    let wanted = true;
    void (async () => {
      const all: Staged[][] = [];
      // One at a time, so that the reader's own steps get their turns. A part can do without its picture.
      for (const chapter of chapters)
        if (wanted) all.push(await sidesAtEnd(run, chapter).catch(() => []));
      if (wanted) setPictures(all);
    })();
    return () => {
      wanted = false;
    };
  }, [run, chapters]);
  return pictures;
}

function usePrinting(): boolean {
  const [printing, setPrinting] = useState(() => matchMedia('print').matches);
  useEffect(() => {
    const [media, abort] = [matchMedia('print'), new AbortController()];
    const turn = (on: boolean): void => flushSync(() => setPrinting(on));
    addEventListener('beforeprint', () => turn(true), abort);
    addEventListener('afterprint', () => turn(false), abort);
    media.addEventListener('change', () => turn(media.matches), abort);
    return () => abort.abort();
  }, []);
  return printing;
}

function KeyPicture({
  sides,
  names,
}: {
  sides: readonly Staged[];
  names: readonly string[];
}): JSX.Element {
  return (
    <div className="key-picture">
      {sides.map((side, at) => (
        <figure key={names[at] ?? ''}>
          {names[at] && <figcaption>{names[at]}</figcaption>}
          <Stage
            fit={fitScene(side, sides[1 - at])}
            emphasis={emphasise(side.pictures, side.snapshot)}
            speed={1}
          />
        </figure>
      ))}
    </div>
  );
}

function Choices({ question }: { question: Question }): JSX.Element {
  return (
    <div className="predict">
      <h3>Predict</h3>
      <Prose nodes={question.prompt} />
      <ol type="a">
        {question.options.map(({ text }, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the options never move.
          <li key={at}>
            <Prose nodes={text} />
          </li>
        ))}
      </ol>
    </div>
  );
}

function Task({ challenge }: { challenge: Challenge }): JSX.Element {
  return (
    <section className="predict">
      <h2>Challenge</h2>
      <Prose nodes={challenge.prose} />
      <ul>
        {challenge.goals.map(({ text, line }) => (
          <li key={line}>
            <Prose nodes={text} />
          </li>
        ))}
      </ul>
      {challenge.blocks.map(({ text, line, edit }) => (
        <pre key={line} className={edit && 'yours'}>
          {text}
        </pre>
      ))}
    </section>
  );
}

function Opening({ episode }: { episode: Episode }): JSX.Element {
  return (
    <header>
      <h1>{episode.title}</h1>
      {episode.question && <h2>{episode.question}</h2>}
      <Prose nodes={episode.introduction} />
      <Overview episode={episode} />
    </header>
  );
}

export default function Handout({ run, chapters, titles, printer }: Props): JSX.Element | false {
  const pictures = useKeyPictures(run, chapters);
  const printing = usePrinting();
  useEffect(() => {
    if (!printer.wanted || !pictures) return;
    printer.done();
    // Outside React's own work, since printing renders at once.
    setTimeout(print);
  }, [printer, pictures]);
  return (
    printing && (
      <article className="handout">
        {!pictures && (
          <p className="afterword">The pictures were not ready yet. Print again to get them.</p>
        )}
        {chapters.map((chapter, at) => {
          const { episode, question, recap } = chapter;
          const right = question?.options.find(({ correct }) => correct);
          const ends = episode !== chapters[at + 1]?.episode;
          return (
            <Fragment key={chapter.line}>
              {episode !== chapters[at - 1]?.episode && <Opening episode={episode} />}
              <h2>{chapter.title}</h2>
              <Prose nodes={chapter.prose} />
              <pre>{chapter.code.map(({ text }) => text).join('\n')}</pre>
              {question && <Choices question={question} />}
              <KeyPicture sides={pictures?.[at] ?? []} names={sideNames(run, titles)} />
              {(right || recap) && (
                <div className="recap">
                  {right && (
                    <strong>
                      Answer: <Prose nodes={right.text} />
                    </strong>
                  )}
                  <Prose nodes={[...(right?.feedback ?? []), ...(recap ?? [])]} />
                </div>
              )}
              {ends && <Afterwords episode={episode} />}
              {ends && episode.challenge && <Task challenge={episode.challenge} />}
            </Fragment>
          );
        })}
      </article>
    )
  );
}
