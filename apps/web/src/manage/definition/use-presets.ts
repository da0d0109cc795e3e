import { dataOf, type Schemas } from '@holdout/client';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api } from '../../api.js';

/** Definitions to start from, and what each feedback policy allows. */
export const usePresets = (): UseQueryResult<Schemas['PresetList']> =>
  useQuery({ queryKey: ['presets'], queryFn: () => dataOf(api.GET('/api/v1/presets')) });
