import { createRoot } from 'react-dom/client';
import { App } from './app/App.tsx';
import './styles/app.css';

createRoot(document.getElementById('root') as HTMLElement).render(<App />);
