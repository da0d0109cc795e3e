export { type ClassScores, confusionMatrix, perClassScores, scoresOfMatrix } from './per-class.js';
