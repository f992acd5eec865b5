import { InputError } from '../../verify/index.js';
import type { OnProgress } from '../../verify/report/report.js';

export type Word<Report> =
  | { readonly share: number }
  | { readonly report: Report }
  | { readonly refusal: Pick<InputError, 'code' | 'values'> }
  | { readonly crash: string };

/** The worker's side of `askWorker`. */
export function answerInWorker<Input, Report>(
  check: (input: Input, onProgress: OnProgress) => Promise<Report>,
): void {
  const tell = (word: Word<Report>): void => postMessage(word);
  self.onmessage = async ({ data }: MessageEvent<Input>) => {
    let told = 0;
    const onProgress = (share: number): void => {
      if (share - told < 0.01) return;
      told = share;
      tell({ share });
    };
    try {
      tell({ report: await check(data, onProgress) });
    } catch (error) {
      tell(
        error instanceof InputError
          ? { refusal: { code: error.code, values: error.values } }
          : { crash: String(error) },
      );
    }
  };
}
