import '../zod-config.js';
import { InputError, type Report, type VerifyInput, verify } from '../../verify/index.js';

export type Word =
  | { readonly share: number }
  | { readonly report: Report }
  | { readonly refusal: Pick<InputError, 'code' | 'values'> }
  | { readonly crash: string };

const tell = (word: Word): void => postMessage(word);

self.onmessage = async ({ data }: MessageEvent<VerifyInput>) => {
  let told = 0;
  const onProgress = (share: number): void => {
    if (share - told < 0.01) return;
    told = share;
    tell({ share });
  };
  try {
    tell({ report: await verify({ ...data, onProgress }) });
  } catch (error) {
    tell(
      error instanceof InputError
        ? { refusal: { code: error.code, values: error.values } }
        : { crash: String(error) },
    );
  }
};
