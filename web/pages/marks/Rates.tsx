// How many students got each question right.
import type { JSX } from 'react';
import { type Marked, ratesOf } from '../../../lib/marks/index.ts';

export function Rates({ files }: { files: readonly Marked[] }): JSX.Element {
  return (
    <section aria-labelledby="rates">
      <h2 id="rates">Each question's success rate</h2>
      <table className="marks-table rates">
        <thead>
          <tr>
            <th scope="col">Question</th>
            <th scope="col">
              <span className="right">right</span>, <span className="wrong">wrong</span> and not
              answered
            </th>
            <th scope="col">Right</th>
          </tr>
        </thead>
        <tbody>
          {ratesOf(files).map(({ id, title, right, answered, count }, at) => (
            <tr key={id}>
              <th scope="row">
                {at + 1}. {title}
              </th>
              <td>
                <div
                  className="rate"
                  role="img"
                  aria-label={`${right} right, ${answered - right} wrong, ${count - answered} not answered`}
                >
                  <i className="right" style={{ flex: right }} />
                  <i className="wrong" style={{ flex: answered - right }} />
                  <i style={{ flex: count - answered }} />
                </div>
              </td>
              <td>
                <strong>{Math.round((100 * right) / count)}%</strong> {right} of {count}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
