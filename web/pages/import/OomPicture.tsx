// An OOM report: each process's score as a length, and where the memory was.
import { max } from 'd3-array';
import { type JSX, useState } from 'react';
import { type OomReport, type Suspect, summaryOf, whyChosen } from '../../../lib/import/index.ts';
import { bytes, count, number } from '../../../lib/text/index.ts';
import { RamPicture, share } from './RamPicture.tsx';

const MOST_ROWS = 10;

const heldBy = ({ rss, swapped, tables }: Suspect): number => rss + swapped + tables;

/** What it holds, lengthened or cut short by its adjustment. A line marks the score. */
function Score({
  suspect,
  longest,
  killed,
}: {
  suspect: Suspect;
  longest: number;
  killed: boolean;
}): JSX.Element {
  const { name, pid, adjustment, score } = suspect;
  const [held, end] = [heldBy(suspect), Math.max(0, score ?? 0)];
  const change =
    score === undefined
      ? ', but may never be killed'
      : adjustment === 0
        ? ''
        : `, ${score > held ? 'plus' : 'less'} ${bytes(Math.abs(score - held))} for its oom_score_adj of ${number(adjustment)}`;
  return (
    <li className={killed ? 'ram-row killed' : 'ram-row'}>
      <p>
        <strong>
          {name} <span>{killed ? 'was killed' : `pid ${pid}`}</span>
        </strong>{' '}
        <b>{score === undefined ? 'no score' : score < 0 ? 'below 0' : bytes(score)}</b>
        <small>
          Holds {bytes(held)}
          {change}.
        </small>
      </p>
      <div className="length open" aria-hidden="true">
        <i className="swap" style={{ width: share(Math.min(held, end), longest) }} />
        {end !== held && (
          <i
            className={end > held ? 'added' : 'spared'}
            style={{
              left: share(Math.min(held, end), longest),
              width: share(Math.abs(end - held), longest),
            }}
          />
        )}
      </div>
    </li>
  );
}

function Scores({ report: { suspects, victim } }: { report: OomReport }): JSX.Element {
  const longest = max(suspects, (it) => Math.max(heldBy(it), it.score ?? 0)) || 1;
  const most = max(suspects, heldBy);
  const shown = suspects.filter(
    (it, at) => at < MOST_ROWS || it.pid === victim.pid || heldBy(it) === most,
  );
  return (
    <section aria-labelledby="scores" className="ram">
      <h3 id="scores">The highest score is killed</h3>
      <p>
        A score is what a process holds in RAM, swap and page tables. Stripes are added to it, and a
        dashed part is taken off. <a href="#/lessons/oom-killer">Lesson: the OOM killer</a>
      </p>
      <ol>
        {shown.map((it) => (
          <Score key={it.pid} suspect={it} longest={longest} killed={it.pid === victim.pid} />
        ))}
      </ol>
      {shown.length < suspects.length && (
        <p>
          And {count(suspects.length - shown.length, 'process', 'processes')} with lower scores.
        </p>
      )}
    </section>
  );
}

export function OomPicture({ reports }: { reports: readonly OomReport[] }): JSX.Element {
  const [line, setLine] = useState<number>();
  const report = (reports.find((it) => it.line === line) ?? reports.at(-1)) as OomReport;
  const { ram, cgroup, suspects } = report;
  return (
    <>
      {reports.length > 1 && (
        <label>
          This log has {reports.length} kills. Show{' '}
          <select value={report.line} onChange={({ target }) => setLine(Number(target.value))}>
            {reports.map((it) => (
              <option key={it.line} value={it.line}>
                {it.victim.name}, from line {it.line}
              </option>
            ))}
          </select>
        </label>
      )}
      <p className="finding">{whyChosen(report).join(' ')}</p>
      {suspects.length > 0 && <Scores report={report} />}
      {ram && (
        <section aria-labelledby="where">
          <h3 id="where">Where the memory was</h3>
          <p>
            {summaryOf(ram).join(' ')}{' '}
            {cgroup && <a href="#/lessons/container">Lesson: a container's limit</a>}
          </p>
          <RamPicture heading="h4" ram={ram} name={cgroup ? "The cgroup's limit" : 'RAM'} />
        </section>
      )}
    </>
  );
}
