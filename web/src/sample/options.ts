// Look-ups in the core's table of methods and options.
import { type Method, methodTable, type OptionInfo, type OptionName, optionTable } from "#api";

export function optionCalled(name: OptionName): OptionInfo {
  return optionTable.find((option) => option.name === name) as OptionInfo;
}

export function isRandom(method: Method = "spread"): boolean {
  return methodTable.some(({ name, optimises }) => name === method && !optimises);
}
