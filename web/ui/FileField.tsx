// The way to give a file without dropping it.
import type { JSX } from 'react';

export function FileField({ onFile }: { onFile(file: File): void }): JSX.Element {
  return (
    <label>
      Or drop a file on this page, or choose one
      <input
        type="file"
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          if (file) onFile(file);
          target.value = ''; // or choosing the same file again would be no change
        }}
      />
    </label>
  );
}
