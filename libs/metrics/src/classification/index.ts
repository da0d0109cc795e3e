export { type ClassScores, confusionMatrix, perClassScores } from './per-class.js';
