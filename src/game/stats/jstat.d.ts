declare module 'jstat' {
  const jStat: { chisquare: { cdf(x: number, degreesOfFreedom: number): number } };
  export default jStat;
}
