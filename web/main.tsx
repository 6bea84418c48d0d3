import { createRoot } from 'react-dom/client';
import { App } from './app/App.tsx';
import { keepOffline } from './app/offline.ts';
import { logBugs } from './ui/Boundary.tsx';
import { addFonts } from './ui/fonts.ts';
import './styles/app.css';

addFonts();
createRoot(document.getElementById('root') as HTMLElement, { onCaughtError: logBugs }).render(
  <App />,
);
keepOffline();
