/** A benchmark of three multiple-choice questions, which are public. */
export const quizDefinition = (slug: string) => ({
  slug,
  title: 'Quiz',
  status: 'published',
  feedback: 'full',
  downloads: ['questions.csv'],
  tasks: [{ name: 'Quiz', type: 'multiple-choice', metrics: ['accuracy'], gold: 'gold.csv' }],
});

export const QUIZ_FILES = {
  'gold.csv': 'id,answer\nq1,B\nq2,A\nq3,B\n',
  'questions.csv': 'id,question,A,B\nq3,Third?,no,yes\nq1,First?,no,yes\nq2,Second?,yes,no\n',
};
