import { analyse, type Request } from './analyse.ts';

addEventListener('message', ({ data }: MessageEvent<Request>) =>
  analyse(data, (news) => postMessage(news)),
);
