/**
 * From games of our engine against itself, at turns and scores that were fixed beforehand: ten rolls to play, and
 * ten cube decisions with an equity from 0.45 to 0.95. None was chosen or dropped for how its rollouts came out.
 */
export const POSITIONS = [
  'XGID=-b----E-C--AdD-a-b-e-a--AA:0:0:1:61:0:0:0:0:10',
  'XGID=-a--BCD-----cDb--c-eBa----:0:0:1:64:0:0:0:7:10',
  'XGID=-ba-BBD-C--BcA--a-acbb--A-:1:1:1:44:0:0:0:0:10',
  'XGID=-B-BB-D-C---b--b-c-cBbab--:0:0:1:63:1:3:0:5:10',
  'XGID=--a-a-EBC--Cb--b--bcBbb---:0:0:1:64:0:0:1:0:10',
  'XGID=a--aaBCCCA---A--a--cbbbBb-:0:0:1:33:4:2:0:7:10',
  'XGID=a-BBBcC-BB--b---A--bbcbA--:0:0:1:63:0:0:0:0:10',
  'XGID=--BbDcCBCa----------bcbb-A:0:0:1:51:2:4:1:5:10',
  'XGID=-DCBBB----------a-Bccccb--:1:1:1:44:3:5:0:11:10',
  'XGID=---BDBAB----------A-bfdCa-:0:0:1:65:0:0:0:1:10',
  'XGID=---b-BEaB-a-cDA--c-e-A----:0:0:1:00:0:0:0:0:10',
  'XGID=-c--B-C-D--AdC---c-c-AbA--:0:0:1:00:0:0:0:7:10',
  'XGID=-BABBbC-BB---A-a---cabcab-:1:1:1:00:0:0:0:0:10',
  'XGID=--A-bbDBCa---C--bc-e-B----:0:0:1:00:1:3:0:5:10',
  'XGID=---AbBCDC-B-a----abbabbb--:0:0:1:00:0:0:1:0:10',
  'XGID=-ACAbBBBBB-------aacbbbb--:0:0:1:00:4:2:0:7:10',
  'XGID=-AACAAEAB------a--bdccb---:0:0:1:00:0:0:0:0:10',
  'XGID=-a--BBCBC--A-a-d--bcbbB---:0:0:1:00:0:0:0:3:10',
  'XGID=-AAAAAB-------------bdb---:1:1:1:00:3:5:0:11:10',
  'XGID=-AE-Ca-a-----b-----Abbbbc-:0:0:1:00:0:0:0:0:10',
];
