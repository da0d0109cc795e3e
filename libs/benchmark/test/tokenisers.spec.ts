import { createMetric, score } from '@holdout/metrics';
import { describeWithReference, readReference } from '../../../testing/reference-data.js';
import { cycle, problemsOf } from './harness.js';
import { problem, taskOf } from './task-of.js';

const TEXTS = {
  English: 'The baker sold a warm loaf to the tired pilot',
  German: 'Der Bäcker verkauft dem müden Piloten ein süßes Brötchen',
  Vietnamese: 'Người thợ bán bánh mì nóng cho phi công',
  Russian: 'Пекарь продал тёплый хлеб усталому пилоту из-за дождя',
  Hindi: 'नानबाई ने थके हुए पायलट को गरम रोटी बेची',
  Korean: '제빵사는 피곤한 조종사에게 따뜻한 빵을 팔았습니다',
  Chinese: '面包师把热面包卖给了疲倦的飞行员',
  Japanese: 'パン屋さんは疲れているパイロットに温かいパンを売ってくれました',
  Thai: 'คนขายขนมปังขายขนมปังอุ่นให้นักบินที่เหนื่อย',
  Khmer: 'ខ្ញុំចូលចិត្តញ៉ាំបាយជាមួយគ្រួសាររបស់ខ្ញុំ',
  'segmented Chinese': '面包师 把 热 面包 卖给 了 疲倦 的 飞行员',
  'segmented Thai': 'คน ขาย ขนมปัง อุ่น ให้ นักบิน ที่ เหนื่อย',
};

const lines = (text: string) => `${text}\n`.repeat(10);
const questions = (text: string, context?: string) =>
  cycle([text], 10)
    .map((answer, id) => JSON.stringify({ id, answers: [answer], context }))
    .join('\n');
const generation = (metric: unknown, gold: string) =>
  taskOf({ type: 'generation', metrics: [metric] }, gold);
const qa = (gold: string | Buffer, keys = {}, name = 'gold.jsonl') =>
  taskOf({ type: 'extractive-qa', metrics: ['token-f1'], ...keys }, gold, name);
const unfit = (advice: string) => [problem('unfit-tokeniser', undefined, advice)];

describe('a tokeniser', () => {
  const UNSPACED = {
    Chinese: ['zh', 'zh'],
    Japanese: ['char', 'any'],
    Thai: ['char', 'any'],
    Khmer: ['char', 'any'],
  };

  it.each(Object.entries(UNSPACED))(
    'that leaves clauses of %s whole is named with one that fits',
    async (name, [tokenize, language]) => {
      const text = TEXTS[name];
      const nearly = text.slice(0, -1);
      expect((await generation('bleu', lines(text))).warnings).toEqual(
        unfit(`\`tokenize: ${tokenize}\``),
      );
      const bleu = await generation({ id: 'bleu', tokenize }, lines(text));
      expect(bleu.warnings).toEqual([]);
      expect(await bleu.score(lines(nearly))).toBeGreaterThan(85);

      expect((await generation('chrf++', lines(text))).warnings).toEqual(unfit('Use `chrf`'));
      expect((await generation('chrf', lines(text))).warnings).toEqual([]);

      expect((await qa(questions(text))).warnings).toEqual(unfit(`{ language: ${language} }`));
      expect((await qa(questions(text), { options: { language } })).warnings).toEqual([]);
      expect(score('token-f1', [[text]], [nearly], { language })).toBeGreaterThan(0.85);
    },
  );

  it('for Chinese does not fit Japanese', async () => {
    const { warnings } = await generation({ id: 'bleu', tokenize: 'zh' }, lines(TEXTS.Japanese));
    expect(warnings).toEqual(unfit('`tokenize: char`'));
  });

  it('is judged by the passages where the answers are short', async () => {
    expect((await qa(questions('面包', TEXTS.Chinese))).warnings).toEqual(unfit('of the passages'));
  });

  it.each(Object.keys(TEXTS).filter((name) => !(name in UNSPACED)))(
    'that splits at spaces fits %s',
    async (name) => {
      for (const metric of ['bleu', 'chrf++']) {
        expect((await generation(metric, lines(TEXTS[name]))).warnings).toEqual([]);
      }
      expect((await qa(questions(TEXTS[name]))).warnings).toEqual([]);
    },
  );

  it.each(Object.entries(TEXTS).slice(1))(
    "of ROUGE drops letters of %s, unless it is Unicode's",
    async (_, text) => {
      const { warnings } = await generation('rougeL', lines(text));
      expect(warnings).toEqual(unfit('`tokenize: unicode`'));
      expect(warnings[0].message).toMatch(/^[ -~]+$/);
      const fitting = await generation({ id: 'rougeL', tokenize: 'unicode' }, lines(text));
      expect(fitting.warnings).toEqual([]);
      expect(await fitting.score(lines(text))).toBe(100);
    },
  );

  it('of ROUGE fits English with a few foreign names', async () => {
    const gold = `${lines(TEXTS.English).repeat(5)}Zoë met José in a café in 北京\n`;
    expect((await generation('rouge1', gold)).warnings).toEqual([]);
  });
});

describe("ROUGE's Unicode tokeniser", () => {
  it.each([
    ['Bà bán cá ở chợ', 'Bò bên cỏ ở chị', 1 / 5],
    ['Süße Grüße, Zoë!', 'süße grüße zoë'.normalize('NFD'), 1],
    // The two verbs differ only in a vowel sign.
    ['रोटी बेची', 'रोटी बेचा', 1 / 2],
    ['我有3本书', '我有30本书', 4 / 5],
    // A Thai consonant keeps its marks: น้ ำ ดี against น้ ำ ดู.
    ['น้ำดี', 'น้ำดู', 2 / 3],
  ])('scores %s against %s', (gold, prediction, expected) => {
    for (const id of ['rouge1', 'rougeL', 'rougeLsum']) {
      expect(score(id, [gold], [prediction], { tokenize: 'unicode' })).toBeCloseTo(expected, 12);
    }
  });
});

describe('an option of the tokeniser', () => {
  it.each([
    ['rouge1', {}, 'stem:false|measure:f1'],
    ['rouge1', { tokenize: 'ascii' }, 'stem:false|measure:f1'],
    ['rouge1', { tokenize: 'unicode' }, 'stem:false|measure:f1|tokenize:unicode'],
    ['token-f1', {}, 'rules:v2'],
    ['token-f1', { language: 'zh' }, 'rules:v2|language:zh'],
  ])('is in the signature of %s only if it changes the metric: %j', (id, options, settings) => {
    expect(createMetric(id, options).signature).toBe(`${id}|version:1|${settings}`);
  });

  it('leaves no trace in a task that does not set it', async () => {
    const [task] = (await qa(questions('a loaf'))).testSet.manifest.tasks;
    expect(task).not.toHaveProperty('options');
    expect(task.metrics[0].options).toEqual({ rules: 'v2' });
  });

  it('is refused once for a language without rules', async () => {
    const problems = await problemsOf(() => qa(questions('パン'), { options: { language: 'ja' } }));
    expect(problems).toEqual([problem('bad-value', undefined, 'use any')]);
  });
});

describe("MLQA's rules", () => {
  it.each([
    ['en', '“the pilot’s loaf”', 'pilots loaf', 1],
    ['es', '¿La casa?', 'una casa', 1],
    ['de', 'dem Piloten', '„Piloten“', 1],
    ['de', 'the Who', 'Who', 2 / 3],
    ['vi', 'chiếc bánh', 'những bánh', 1],
    ['ar', 'الخبز', 'خبز', 1],
    ['hi', 'गरम रोटी।', 'रोटी', 2 / 3],
    ['zh', '1990年。', '1990', 2 / 3],
    ['de', 'die', 'das', 0],
  ])('in %s score %s against %s', (language, gold, prediction, expected) => {
    expect(score('token-f1', [[gold]], [prediction], { language })).toBeCloseTo(expected, 12);
  });

  it('still let a question have no answer', () => {
    expect(score('token-f1', [[], []], ['', '面包'], { language: 'zh' })).toBe(0.5);
  });
});

describeWithReference('XQuAD', () => {
  it.each(['zh', 'de'])("in %s scores as MLQA's script does", async (language) => {
    const cases = JSON.parse(readReference('shared-tasks/cases.json').toString());
    const { gold, predictions, expected } = cases.find(
      (one: any) => one.gold === `xquad/xquad.${language}.json.gz`,
    );
    const keys = { report: ['exact-match'], options: { language } };
    const { warnings, submit } = await qa(readReference('shared-tasks', gold), keys, 'gold.json');
    const { result } = await submit({ 'T.json': readReference('shared-tasks', predictions) });
    expect(warnings).toEqual([]);
    for (const id of ['token-f1', 'exact-match']) {
      expect(result!.tasks.T.metrics[id].median).toBeCloseTo(100 * expected[id], 9);
    }
  });
});
