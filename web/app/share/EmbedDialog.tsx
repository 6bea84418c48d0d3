// Choices on one side, and on the other the real embed that they give.
import { type JSX, useEffect, useMemo, useRef, useState } from 'react';
import { looksLikeLesson } from '../../../lib/lesson/index.ts';
import { type Attributes, parseViews, THEMES } from '../../../lib/link/index.ts';
import type { FrameMessage } from '../../figure/host-api.ts';
import { ViewToggles } from '../../figure/ViewToggles.tsx';
import { Copyable, Dialog, LocalWarning } from '../../ui/Dialog.tsx';
import { SavePage } from '../../ui/SavePage.tsx';
import { elementSnippet, frameSnippet, frameUrl, siteUrl } from '../../ui/snippets.ts';
import { useSize } from '../../ui/useSize.ts';
import { PathsWarning } from './PathsWarning.tsx';
import type { DialogProps } from './ShareDialog.tsx';
import { subjectOf } from './subject.ts';

const KINDS = { element: 'One script', own: 'One script, copied to my site', frame: 'An iframe' };
type Kind = keyof typeof KINDS;

interface Report {
  readonly height: number;
  readonly position?: string;
  /** The preview's step, and the one that it opened at, which is the step shown. */
  readonly step?: number;
  readonly opening?: number;
}

function Preview({
  url,
  report,
  onReport,
  onEscape,
}: {
  url: string;
  report: Report;
  onReport(change: Partial<Report>): void;
  onEscape(): void;
}): JSX.Element {
  const frame = useRef<HTMLIFrameElement>(null);
  const room = useRef<HTMLDivElement>(null);
  const size = useSize(room);
  const opened = useRef<string>(undefined);
  useEffect(() => {
    const listener = ({ source, data }: MessageEvent<FrameMessage>): void => {
      if (source !== frame.current?.contentWindow) return;
      if (data.type === 'mmscope:height') onReport({ height: data.height });
      if (data.type === 'mmscope:key' && data.key === 'Escape') onEscape();
      if (data.type !== 'mmscope:step') return;
      const { position, step } = data;
      onReport({ position, step, ...(opened.current !== url && { opening: step }) });
      opened.current = url;
    };
    addEventListener('message', listener);
    return () => removeEventListener('message', listener);
  });
  // A new frame for each address: changing `src` would add to the page's history.
  // It is scaled down to the room that there is, so that its buttons are in sight.
  const scale = Math.min(1, (size?.height ?? report.height) / report.height);
  return (
    <div className="preview" ref={room}>
      <iframe
        key={url}
        ref={frame}
        title="Preview"
        src={url}
        height={report.height}
        style={{ transform: `scale(${scale})` }}
      />
    </div>
  );
}

type Mark = 'at' | 'from' | 'to';

/** Whether making the preview's step that end of the range would leave out the step shown. */
function leavesOut(name: Mark, { step, opening }: Report): boolean {
  return name === 'from'
    ? (opening ?? 0) < (step ?? 0)
    : name === 'to' && (opening ?? 0) > (step ?? 0);
}

export default function EmbedDialog({ attributes: shown, onClose }: DialogProps): JSX.Element {
  const [attributes, setAttributes] = useState<Attributes>(shown);
  const [kind, setKind] = useState<Kind>('element');
  const [report, setReport] = useState<Report>({ height: 560 });
  const inside = useRef<HTMLDivElement>(null);
  const { title, stem } = useMemo(() => subjectOf(shown), [shown]);
  const isLesson = Boolean(attributes.lesson) || looksLikeLesson(attributes.scenario ?? '');
  const change = (changed: Attributes): void => setAttributes({ ...attributes, ...changed });
  const snippet =
    kind === 'frame'
      ? frameSnippet(attributes, title, report.height)
      : elementSnippet(attributes, kind === 'own' ? 'mmscope.js' : siteUrl('mmscope.js'));

  const mark = (name: Mark, label: string): JSX.Element => (
    <div className="mark-row">
      <button
        type="button"
        onClick={() =>
          change({ ...(leavesOut(name, report) && { at: undefined }), [name]: report.position })
        }
      >
        {label}
      </button>
      <code>{attributes[name] ?? (name === 'to' ? 'the end' : 'the start')}</code>
    </div>
  );

  return (
    <Dialog title="Embed this figure" onClose={onClose}>
      <PathsWarning scenario={attributes.scenario} />
      <div className="embed-dialog" ref={inside}>
        <div className="choices">
          <fieldset>
            <legend>Step the preview, then make that step…</legend>
            {mark('from', 'The first')}
            {mark('to', 'The last')}
            {mark('at', 'The one shown')}
            {(attributes.from ?? attributes.to) && (
              <button type="button" onClick={() => change({ from: undefined, to: undefined })}>
                Allow all steps
              </button>
            )}
          </fieldset>
          <label>
            <input
              type="checkbox"
              checked={attributes.guide !== 'off'}
              onChange={({ target }) => change({ guide: target.checked ? undefined : 'off' })}
            />{' '}
            {isLesson ? "The lesson's text" : "The scenario's lines"}
          </label>
          {isLesson && (
            <label>
              <input
                type="checkbox"
                checked={!attributes.views}
                onChange={({ target }) => change({ views: target.checked ? undefined : 'memory' })}
              />{' '}
              The lesson chooses the views
            </label>
          )}
          {attributes.views && (
            <ViewToggles
              views={parseViews(attributes.views)}
              onViews={(views) => change({ views: views.join(' ') || 'memory' })}
            />
          )}
          <label>
            Theme{' '}
            <select
              value={attributes.theme ?? 'auto'}
              onChange={({ target }) => change({ theme: target.value })}
            >
              {THEMES.map((theme) => (
                <option key={theme}>{theme}</option>
              ))}
            </select>
          </label>
          <label>
            As{' '}
            <select
              aria-label="Embed as"
              value={kind}
              onChange={({ target }) => setKind(target.value as Kind)}
            >
              {Object.entries(KINDS).map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </select>
          </label>
          <Copyable label="Snippet" text={snippet} rows={7} />
          {kind === 'own' ? (
            <p>
              Put{' '}
              <a href="mmscope.js" download>
                mmscope.js
              </a>{' '}
              in the same folder as your page.
            </p>
          ) : (
            <LocalWarning>For your site, choose “{KINDS.own}”.</LocalWarning>
          )}
          <SavePage attributes={attributes} title={title} stem={stem} />
        </div>
        <Preview
          url={frameUrl(attributes)}
          report={report}
          onEscape={() => inside.current?.closest('dialog')?.close()}
          onReport={(it) => setReport((old) => ({ ...old, ...it }))}
        />
      </div>
    </Dialog>
  );
}
