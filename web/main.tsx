import { createRoot } from 'react-dom/client';
import { App } from './app/App.tsx';
import { logBugs } from './ui/Boundary.tsx';
import './styles/app.css';

createRoot(document.getElementById('root') as HTMLElement, { onCaughtError: logBugs }).render(
  <App />,
);
