// Nhat soi (PTIT): Nim on heaps of 3, 4 and 5, where whoever takes the last stone loses.
// Input: who starts, then that move as a heap number and an amount. Output: the winner.
//
// The player to move wins when the xor of the heaps is not 0. But when no heap exceeds 1,
// that player wins on an even number of stones, where the xor is 0.

program NhatSoi;
{$mode objfpc}

function MoverWins(A, B, C: Integer): Boolean;
var
  AllOnes: Boolean;
begin
  AllOnes := (A or B or C) <= 1;
  MoverWins := ((A xor B xor C) = 0) = AllOnes;
end;

// Read would take a whole line for a string.
function ReadWord: string;
var
  C: Char;
begin
  Result := '';
  while not Eof do
  begin
    Read(C);
    if C > ' ' then Result := Result + C else if Result <> '' then Break;
  end;
end;

var
  Heaps: array[1..3] of Integer = (3, 4, 5);
  Opener, Other: string;
  Heap, Amount: Integer;

begin
  Opener := ReadWord;
  Read(Heap, Amount);
  Dec(Heaps[Heap], Amount);
  if Opener = 'Daisy' then Other := 'Louis' else Other := 'Daisy';
  if MoverWins(Heaps[1], Heaps[2], Heaps[3]) then WriteLn(Other) else WriteLn(Opener);
end.
