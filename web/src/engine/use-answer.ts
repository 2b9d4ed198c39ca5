import { useEffect, useState } from "preact/hooks";
import { Cancelled } from "./client.js";
import { messageOf } from "./task.js";

export interface Answer<Value> {
  /** The last answer. While `pending`, it belongs to earlier inputs. */
  value?: Value;
  error?: string;
  pending: boolean;
}

/** Asks again whenever an input changes. For quick questions: a cancelled one is repeated. */
export function useAnswer<Value>(
  ask: () => Promise<Value> | undefined,
  inputs: unknown[],
): Answer<Value> {
  const [answer, setAnswer] = useState<{ value?: Value; error?: string; inputs?: unknown[] }>({});
  useEffect(() => {
    let wanted = true;
    const attempt = async (): Promise<void> => {
      try {
        const value = await ask();
        if (wanted) setAnswer({ value, inputs });
      } catch (error) {
        if (!wanted) return;
        if (error instanceof Cancelled) return attempt();
        setAnswer({ error: messageOf(error), inputs });
      }
    };
    void attempt();
    return (): void => {
      wanted = false;
    };
  }, [...inputs]);
  const pending = !answer.inputs?.every((input, place) => Object.is(input, inputs[place]));
  return { value: answer.value, error: pending ? undefined : answer.error, pending };
}
